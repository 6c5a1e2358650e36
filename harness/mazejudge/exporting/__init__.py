"""`export`: writes a problem in another judge's format."""
