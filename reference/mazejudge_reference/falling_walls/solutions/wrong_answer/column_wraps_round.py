# Lets him use column -1, which is the far side.
MOVES = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 0), (0, 1), (1, -1), (1, 0), (1, 1)]


def main():
    board = [input() for _ in range(8)]
    places = {(7, 0)}
    for _second in range(8):
        reached = set()
        for r, c in places:
            for dr, dc in MOVES:
                nr, nc = r + dr, c + dc
                if 0 <= nr < 8 and -1 <= nc < 8 and board[nr][nc] == ".":
                    reached.add((nr, nc))
        board = ["." * 8, *board[:-1]]
        places = {(r, c) for r, c in reached if board[r][c] == "."}
    return 1 if places else 0


print(main())
