"""Opens the API to web pages of any origin, and the control API to those that are allowed."""

from collections.abc import Sequence

from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

CONTROL_PREFIX = "/_mock"
LOCAL_PAGES = r"https?://(localhost|127\.0\.0\.1|\[::1\])(:\d+)?"
EXPOSED_HEADERS = ["RateLimit-Limit", "RateLimit-Remaining", "Retry-After"]


class Cors:
    def __init__(self, app: ASGIApp, control_origins: Sequence[str], is_open_to_all: bool) -> None:
        self._app = app
        self._for_api = _open_to(["*"], app) if is_open_to_all else _open_to(control_origins, app, LOCAL_PAGES)
        self._for_control = _open_to(control_origins, app) if control_origins else app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if b"origin" not in dict(scope.get("headers", ())):
            await self._app(scope, receive, send)
        elif scope["path"].startswith(CONTROL_PREFIX):
            await self._for_control(scope, receive, send)
        else:
            await self._for_api(scope, receive, send)


def _open_to(origins: Sequence[str], app: ASGIApp, pattern: str | None = None) -> ASGIApp:
    return CORSMiddleware(
        app,
        allow_origins=origins,
        allow_origin_regex=pattern,
        allow_credentials=True,  # the mock has no cookies, but many clients send every request this way
        allow_methods=["*"],
        allow_headers=["*"],
        allow_private_network=True,
        expose_headers=EXPOSED_HEADERS,
    )
