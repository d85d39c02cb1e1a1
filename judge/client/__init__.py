"""A contestant's side of a live event: joining, fetching samples and submitting."""
