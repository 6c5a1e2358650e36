wrong_answer:
  permitted:
  - AC
  - WA
  - TLE
  - RTE
  use_for_time_limit: false
