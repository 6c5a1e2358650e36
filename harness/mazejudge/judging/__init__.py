"""Running many solutions over many tests, with the results store."""
