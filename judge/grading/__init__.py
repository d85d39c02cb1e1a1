"""From a job to a grade. Only this package names verdicts."""
