"""QR codes for links that people open on a phone."""

import io
from functools import lru_cache

import segno
from starlette.responses import Response


def qr_response(url: str) -> Response:
    image = io.BytesIO()
    segno.make_qr(url).save(image, kind="svg", scale=8, light="white")
    return Response(image.getvalue(), media_type="image/svg+xml")


@lru_cache(maxsize=2048)
def qr_element(url: str) -> str:
    """An `svg` element, so that a page of 500 is one request and is whole when it is printed."""
    # Trying all eight masks takes three times as long, and gains nothing on a random token.
    return segno.make_qr(url, error="M", mask=2).svg_inline(
        omitsize=True, light="white", lineclass=None
    )
