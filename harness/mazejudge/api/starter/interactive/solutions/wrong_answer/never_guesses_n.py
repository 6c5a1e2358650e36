# Keeps a wrong guess in the range, and so never reaches N.
low, high = 1, int(input())
while True:
    guess = (low + high) // 2
    print(guess, flush=True)
    reply = input()
    if reply == "correct":
        break
    low, high = (guess, high) if reply == "higher" else (low, guess - 1)
