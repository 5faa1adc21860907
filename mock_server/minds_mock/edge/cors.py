"""Opens the API to pages of any origin, and nothing else."""

from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

API_PREFIX = "/api/"


class ApiCors:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._open_app = CORSMiddleware(
            app,
            allow_origins=["*"],
            allow_methods=["*"],
            allow_headers=["*"],
            allow_private_network=True,
            expose_headers=["RateLimit-Limit", "RateLimit-Remaining", "Retry-After"],
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        from_a_page = b"origin" in dict(scope["headers"]) and scope["path"].startswith(API_PREFIX)
        await (self._open_app if from_a_page else self._app)(scope, receive, send)
