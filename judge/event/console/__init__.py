"""What the organiser can do to a live event, and how it is previewed, logged and undone."""
