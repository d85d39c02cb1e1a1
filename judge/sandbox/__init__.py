"""Run one command in isolation and measure it. Nothing here names a verdict."""
