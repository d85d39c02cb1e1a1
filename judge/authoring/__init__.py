"""A problem setter's tools."""
