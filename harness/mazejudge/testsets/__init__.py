"""Test sets: making them, storing them and reading them back."""
