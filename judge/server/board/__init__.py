"""The standings, for the projector and for anyone."""
