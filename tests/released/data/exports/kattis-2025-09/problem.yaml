problem_format_version: 2025-09
type:
- scoring
name: Double
uuid: c4becd2b-09e2-5425-bfc5-9b41acff0290
limits:
  memory: 64
