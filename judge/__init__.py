"""A programming-contest judge for events held in one room."""

__version__ = "0.2.0"
