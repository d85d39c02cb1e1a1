"""A contestant's pages."""
