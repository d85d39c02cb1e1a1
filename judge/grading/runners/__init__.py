"""Running a program on cases."""
