"""What the mock serves beside the API: health, the spec, its viewer and generated images."""

import struct
import zlib
from pathlib import Path

from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.types import Receive, Scope, Send

from minds_mock.api.generation import IMAGES
from minds_openapi.spec import SPEC_PATH, api_spec

IMAGE_SIDE = 64


def page_routes() -> list[BaseRoute]:
    return [
        Route("/health", _health),
        Route("/", _home),
        Route("/openapi.yaml", _spec_yaml),
        Route("/openapi.json", _spec_json),
        Route("/docs", _viewer),
        Mount("/docs/assets", _viewer_assets),
        Route(IMAGES + "/{name}.png", _image),
    ]


async def _health(request: Request) -> Response:
    return JSONResponse({"status": "ok"})


async def _home(request: Request) -> Response:
    return RedirectResponse("/docs")


async def _spec_yaml(request: Request) -> Response:
    return Response(SPEC_PATH.read_bytes(), media_type="application/yaml")


async def _spec_json(request: Request) -> Response:
    return JSONResponse(api_spec().document)


async def _viewer(request: Request) -> Response:
    return HTMLResponse(Path(__file__).with_name("viewer.html").read_bytes())


async def _viewer_assets(scope: Scope, receive: Receive, send: Send) -> None:
    from starlette.staticfiles import StaticFiles  # late: few runs open the viewer

    await StaticFiles(packages=[("swagger_ui", "static")])(scope, receive, send)


async def _image(request: Request) -> Response:
    """A square in a colour that its name decides."""
    colour = zlib.crc32(request.path_params["name"].encode()).to_bytes(4)[:3]
    chunks = [
        b"IHDR" + struct.pack(">IIBBBBB", IMAGE_SIDE, IMAGE_SIDE, 8, 2, 0, 0, 0),
        b"IDAT" + zlib.compress((b"\0" + colour * IMAGE_SIDE) * IMAGE_SIDE),
        b"IEND",
    ]
    png = b"".join(struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)
    return Response(b"\x89PNG\r\n\x1a\n" + png, media_type="image/png", headers={"Access-Control-Allow-Origin": "*"})
