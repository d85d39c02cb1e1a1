"""A programming-contest judge for events held in one room."""

__version__ = "0.1.0"
