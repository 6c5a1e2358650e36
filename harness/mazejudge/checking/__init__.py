"""Running a solution on one input, and deciding whether its output is right."""
