"""Reads Kattis (ICPC) packages, with DOMjudge's extras."""
