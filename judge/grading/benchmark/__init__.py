"""Timing and growth, which inform the reader and never change a verdict."""
