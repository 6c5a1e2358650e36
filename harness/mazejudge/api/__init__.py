"""The public functions. Each checks its arguments, opens a `RunContext`, and calls down."""
