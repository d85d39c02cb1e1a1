"""Runs and hints."""

from starlette.routing import Route

ROUTES: list[Route] = []
