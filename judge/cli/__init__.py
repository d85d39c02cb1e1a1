"""Arguments and terminal output, one module for each command."""
