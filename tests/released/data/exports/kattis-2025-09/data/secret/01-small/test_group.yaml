max_score: 40
output_validator_args:
- case_sensitive
