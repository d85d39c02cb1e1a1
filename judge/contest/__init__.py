"""Scoring and the clock, as pure functions."""
