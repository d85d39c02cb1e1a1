"""Who counts and who stands where, as pure functions of an event's state."""
