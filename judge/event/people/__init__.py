"""Who is in an event, and how they come in."""
