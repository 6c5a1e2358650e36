max_score: 60
output_validator_args:
- case_sensitive
