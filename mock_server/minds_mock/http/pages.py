"""What the mock serves beside the API: health, the spec, its viewer and generated images."""

import struct
import zlib
from pathlib import Path
from urllib.parse import urlsplit

import msgspec
import yaml
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from minds_mock.errors import ApiError
from minds_mock.http.requests import ApiRequest
from minds_mock.http.responses import error_response, json_response
from minds_mock.operations.generation import IMAGES
from minds_openapi.spec import Json, Spec, full_spec

IMAGE_SIDE = 64


def page_routes() -> list[Route]:
    return [
        Route("/health", _health),
        Route("/", _home),
        Route("/openapi.yaml", _spec_as_yaml),
        Route("/openapi.json", _spec_as_json),
        Route("/_openapi.json", _spec_as_json),
        Route("/api/v1/openapi.json", _spec_as_json),
        Route("/docs", _viewer),
        Route("/docs/assets/{name}", _viewer_asset),
        Route(IMAGES + "/{name}.png", _image),
    ]


def served_document(spec: Spec, request: Request) -> Json:
    """Returns a spec's document. Behind a proxy that adds a path, its server's URL gets that path too."""
    prefix = urlsplit(ApiRequest(request.scope, request.receive).public_url()).path
    if not prefix:
        return spec.document
    (server,) = spec.document["servers"]
    return spec.document | {"servers": [server | {"url": prefix + server["url"].rstrip("/")}]}


async def _health(request: Request) -> Response:
    return json_response(200, {"status": "ok"})


async def _home(request: Request) -> Response:
    return RedirectResponse("docs")


async def _spec_as_json(request: Request) -> Response:
    return json_response(200, served_document(full_spec(), request))


async def _spec_as_yaml(request: Request) -> Response:
    # A round trip through JSON leaves no shared values. YAML would write aliases for them, which some tools limit.
    document = msgspec.json.decode(msgspec.json.encode(served_document(full_spec(), request)))
    text = yaml.dump(document, Dumper=yaml.CSafeDumper, sort_keys=False, allow_unicode=True, width=120)
    return Response(text, media_type="application/yaml")


async def _viewer(request: Request) -> Response:
    return HTMLResponse(Path(__file__).with_name("viewer.html").read_bytes())


async def _viewer_asset(request: Request) -> Response:
    from starlette.staticfiles import StaticFiles  # late: few runs open the viewer

    try:
        return await StaticFiles(packages=[("swagger_ui", "static")]).get_response(
            request.path_params["name"], request.scope
        )
    except HTTPException as error:
        return error_response(ApiError(error.status_code, error.detail), request.scope["path"])


async def _image(request: Request) -> Response:
    """Draws a square in a colour that its name decides."""
    colour = zlib.crc32(request.path_params["name"].encode()).to_bytes(4)[:3]
    row = b"\0" + colour * IMAGE_SIDE
    png = b"\x89PNG\r\n\x1a\n"
    for kind, data in (
        (b"IHDR", struct.pack(">IIBBBBB", IMAGE_SIDE, IMAGE_SIDE, 8, 2, 0, 0, 0)),
        (b"IDAT", zlib.compress(row * IMAGE_SIDE)),
        (b"IEND", b""),
    ):
        png += struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
    return Response(png, media_type="image/png", headers={"Access-Control-Allow-Origin": "*"})
