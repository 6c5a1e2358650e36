"""Reads problems from folders and zips: our own, Kattis's and Polygon's."""
