max_score: 100
output_validator_args:
- case_sensitive
