"""The built-in problems: their inputs, solvers, simulators and stand-alone solutions."""
