"""Each minute the water takes its cells, and then the hedgehog takes what is left."""


def find(kind):
    return {(r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell == kind}


def beside(cells):
    return {p for r, c in cells for p in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1))}


rows = [input() for _ in range(int(input().split()[0]))]
free, water, hedgehog, den = map(find, ".*SD")
minutes = 1
while hedgehog and not beside(hedgehog) & den:
    water = beside(water) & free
    free -= water
    hedgehog = beside(hedgehog) & free
    free -= hedgehog
    minutes += 1
print(minutes if hedgehog else "KAKTUS")
