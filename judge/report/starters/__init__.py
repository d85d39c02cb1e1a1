"""Starters: for each language, a file that checks the samples at home and can be submitted."""
