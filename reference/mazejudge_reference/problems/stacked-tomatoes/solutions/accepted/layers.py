"""One search from all ripe tomatoes, in a flat list with empty cells round each box."""

width, height, count = map(int, input().split())
row = width + 1
area = row * (height + 1)
box = []
for _ in range(count):
    box += [cell for _ in range(height) for cell in (*input().split(), "")] + [""] * row
box += [""] * area
ripe = [at for at, cell in enumerate(box) if cell == "1"]
days = 0
while True:
    ripening = []
    for at in ripe:
        for near in (at - 1, at + 1, at - row, at + row, at - area, at + area):
            if box[near] == "0":
                box[near] = "1"
                ripening.append(near)
    if not ripening:
        break
    ripe, days = ripening, days + 1
print(-1 if "0" in box else days)
