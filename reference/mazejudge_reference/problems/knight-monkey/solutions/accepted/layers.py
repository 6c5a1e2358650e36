"""Breadth-first search. A cell is entered again only with more jumps left than before."""


def main():
    jumps = int(input())
    width, height = map(int, input().split())
    row = width + 2
    # What must be left to improve on a cell. Obstacles, and the margin, need more than there is.
    needs = [99 * int(cell) for _ in range(height) for cell in (*input().split(), 1, 1)]
    needs += [99] * row * 2
    steps = [-1, 1, -row, row]
    leaps = [at for a in (-1, 1) for b in (-2, 2) for at in (a * row + b, b * row + a)]
    goal, layer, moves = height * row - 3, {0: jumps}, 0
    while layer and goal not in layer:
        following = {}
        for at, had in layer.items():
            for offsets, left in ((steps, had), (leaps, had - 1)):
                for offset in offsets:
                    if left >= needs[at + offset]:
                        needs[at + offset], following[at + offset] = left + 1, left
        layer, moves = following, moves + 1
    print(moves if layer else -1)


main()
