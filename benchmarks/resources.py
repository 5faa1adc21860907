"""The operations around a chat, in a fresh sandbox and in one with 10,000 created Minds."""

import http.client
import json
import random
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks import bodies
from benchmarks.servers import mock, running

MANY_MINDS = 10_000
MEMBERS = 20
ROUNDS = 30
BOUNDARY = "boundary"


class Client:
    """Sends requests on one connection, and keeps how long each kind took."""

    def __init__(self, connection: http.client.HTTPConnection) -> None:
        self._connection = connection
        self.seconds: dict[str, list[float]] = {}

    def send(self, name: str, method: str, path: str, body: object = None, form: str | None = None) -> Any:
        headers, content = bodies.HEADERS, None if body is None else json.dumps(body)
        if form is not None:
            headers, content = headers | {"Content-Type": f"multipart/form-data; boundary={BOUNDARY}"}, form
        started = time.perf_counter()
        self._connection.request(method, "/api/v1" + path, content and content.encode(), headers)
        response = self._connection.getresponse()
        reply = response.read()
        self.seconds.setdefault(name, []).append(time.perf_counter() - started)
        if response.status >= 300:
            raise RuntimeError(f"{method} {path} got {response.status}: {reply[:300]!r}")
        return json.loads(reply).get("data") if reply.startswith(b"{") else None


def each_resource(folder: Path) -> list[list[str]]:
    fresh, crowded = (_measure(folder, crowd) for crowd in (0, MANY_MINDS))
    rows = [["Operation, one at a time", "Fresh sandbox", f"With {MANY_MINDS:,} more Minds"]]
    for name in fresh:
        rows.append([name, *(f"{median(times[name]) * 1000:.2f} ms" for times in (fresh, crowded))])
    return rows


def _measure(folder: Path, crowd: int) -> dict[str, list[float]]:
    chance = random.Random(0)
    with running(mock, folder) as server, closing(server.connect()) as connection:
        filler = Client(connection)
        for _ in range(crowd):
            filler.send("", "POST", "/minds", _persona(chance))
        client = Client(connection)
        for _ in range(ROUNDS):
            _run_application(client.send, chance)
    return client.seconds


def _run_application(send: Callable[..., Any], chance: random.Random) -> None:
    mind_ids = [send("Create a Mind", "POST", "/minds", _persona(chance))["id"] for _ in range(MEMBERS)]
    for mind_id in mind_ids * 3:
        send("Poll its training", "GET", f"/minds/{mind_id}/training")
    mind = f"/minds/{mind_ids[0]}"
    send("Change a Mind", "PUT", mind, {"systemPrompt": bodies.prose(chance, 5)})
    send("List 100 Minds", "GET", "/minds")
    send("Search the Minds", "GET", "/minds?search=nobody")
    send("Upload a text of 1,000 sentences", "POST", f"{mind}/knowledge", form=_form(bodies.prose(chance, 1000)))
    send("The first question, which indexes it", "POST", f"{mind}/completion", bodies.small(chance))
    send("A further question", "POST", f"{mind}/completion", bodies.small(chance))
    send("Import a file", "POST", "/uploads/import", {"files": [{"url": "https://example.com/wind-news"}]})

    audience_id = send(f"Create an Audience of {MEMBERS}", "POST", "/audiences", {"name": "A", "mindIds": mind_ids})[
        "id"
    ]
    send("List the Audiences", "GET", "/audiences")
    study = "/studies/" + send("Create a Study", "POST", "/studies", {"name": "S", "audienceIds": [audience_id]})["id"]
    send(f"Ask its {MEMBERS} members", "POST", f"{study}/ask", {"question": bodies.question(chance)["content"]})
    send("Get the Study", "GET", study)
    send("Delete the Study", "DELETE", study)
    send("Delete a Mind", "DELETE", mind)
    send("Delete the Audience with its Minds", "DELETE", f"/audiences/{audience_id}")


def _persona(chance: random.Random) -> dict[str, object]:
    return {"name": "Nora Lind", "discipline": "nurse", "description": bodies.prose(chance, 2), "keywords": ["sleep"]}


def _form(text: str) -> str:
    parts = ['name="description"\r\n\r\nNotes', f'name="file"; filename="notes.txt"\r\n\r\n{text}']
    framed = [f"--{BOUNDARY}\r\nContent-Disposition: form-data; {part}\r\n" for part in parts]
    return "".join(framed) + f"--{BOUNDARY}--\r\n"
