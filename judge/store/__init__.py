"""What the judge keeps on disk between commands."""
