"""Judging on other machines. Celery carries the jobs; it decides nothing."""
