"""Deciding whether an output answers a case."""
