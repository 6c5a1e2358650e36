"""Runs `judge` and `stress` on the workers of a Dask cluster."""
