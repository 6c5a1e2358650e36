"""Breadth-first search. A cell is entered again only with more breaks left than before."""


def main():
    height, width, breaks = map(int, input().split())
    row = width + 1
    walls = b"".join(input().encode() + b"#" for _ in range(height)) + b"#" * row
    # What must be left on the way in to improve on a cell. No step may end on a #.
    needs = bytearray(walls.translate(bytes.maketrans(b"01#", b"\0\1\xff")))
    costs = bytes(needs)
    goal, layer, cells = height * row - 2, {0: breaks}, 1
    while layer and goal not in layer:
        following = {}
        for at, left in layer.items():
            for near in (at - 1, at + 1, at - row, at + row):
                if left >= needs[near]:
                    needs[near] = left + 1
                    following[near] = left - costs[near]
        layer, cells = following, cells + 1
    print(cells if layer else -1)


main()
