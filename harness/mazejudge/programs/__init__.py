"""A problem's outside programs: references, generators, validators, checkers, interactors."""
