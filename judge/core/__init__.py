"""Frozen types and small pure functions that every layer shares."""
