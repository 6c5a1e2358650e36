"""Both marbles roll as if alone. If they meet, the one that was behind goes back a cell."""


def roll(at, step):
    while board[at] != "O" and board[at + step] != "#":
        at += step
    return at


def tilt(red, blue, step):
    new_red, new_blue = roll(red, step), roll(blue, step)
    if new_red != new_blue or board[new_red] == "O":
        return new_red, new_blue
    return (new_red, new_blue - step) if red * step > blue * step else (new_red - step, new_blue)


height, width = map(int, input().split())
board = "".join(input() for _ in range(height))
pairs, answer = {(board.index("R"), board.index("B"))}, -1
for tilts in range(1, 11):
    tilted = {tilt(*pair, step) for pair in pairs for step in (-1, 1, -width, width)}
    pairs = {(red, blue) for red, blue in tilted if board[blue] != "O"}
    if any(board[red] == "O" for red, _ in pairs):
        answer = tilts
        break
print(answer)
