"""Auditing: measuring what a test set fails to catch, and hardening it."""
