"""`verify`: checks a whole problem."""
