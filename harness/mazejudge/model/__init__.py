"""The values that all other layers speak of: problems, programs, verdicts, scores, results."""
