"""ICPC problem packages: the legacy version, and 2025-09 with its drafts."""
