"""Toolchains that `judge install` gets from conda-forge."""
