"""Reading, bounding and wording text."""
