"""What the judge says about runs and hints."""

ENGLISH: dict[str, str] = {}
