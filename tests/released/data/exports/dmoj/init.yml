checker: standard
test_cases:
- in: 01.in
  out: 01.out
  points: 0
- points: 40
  batched:
  - in: 02.in
    out: 02.out
- points: 60
  batched:
  - in: 02.in
    out: 02.out
  - in: 03.in
    out: 03.out
