# The best stretch that ends here starts after the lowest prefix sum so far.
input()
values = list(map(int, input().split()))
best, total, lowest = values[0], 0, 0
for value in values:
    total += value
    best = max(best, total - lowest)
    lowest = min(lowest, total)
print(best)
