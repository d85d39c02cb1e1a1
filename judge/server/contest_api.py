"""The ICPC Contest API."""

from starlette.routing import Route

ROUTES: list[Route] = []
