"""A gateway that fails now and then, as real ones do."""

import json
import os
from random import Random

# `make test-thorough` tries more seeds than every change can wait for.
IS_THOROUGH = bool(os.environ.get("MINDS_THOROUGH"))
SEEDS = range(20 if IS_THOROUGH else 2)

PAGES = [
    ("text/html", "<html><body><h1>{status} Bad Gateway</h1></body></html>"),
    ("application/json", json.dumps({"message": "An invalid response was received from the upstream server"})),
    ("application/json", '{"statusCode": {status}, "error": "Bad Gateway", "message": "upstream failed"}'),
]


def failing_gateway(seed, rate=0.01):
    """An ASGI wrapper. It fails before the server has seen a request, or after the server has run it."""
    chance = Random(seed)

    def around(app):
        async def serve(scope, receive, send):
            if chance.random() >= rate:
                return await app(scope, receive, send)
            if chance.random() < 0.5:
                await app(scope, receive, _discard)
            status = chance.choice([502, 503, 524, None])
            if status is None:
                return reset(send)
            return await _answer(send, status, *chance.choice(PAGES))

        return serve

    return around


def reset(send):
    """Drops the connection of one of uvicorn's requests."""
    send.__self__.transport.abort()
    send.__self__.disconnected = True


async def _discard(message):
    pass


async def _answer(send, status, media_type, page):
    await send({"type": "http.response.start", "status": status, "headers": [(b"content-type", media_type.encode())]})
    await send({"type": "http.response.body", "body": page.replace("{status}", str(status)).encode()})
