"""QR codes for links that people open on a phone."""

import io

import segno
from starlette.responses import Response


def qr_response(url: str) -> Response:
    image = io.BytesIO()
    segno.make_qr(url).save(image, kind="svg", scale=8, light="white")
    return Response(image.getvalue(), media_type="image/svg+xml")
