import re
from collections.abc import Iterator
from typing import Any

from minds_conformance.checks.bodies import (
    HELLO,
    NOWHERE,
    Json,
    ask,
    assistant,
    conversation,
    override,
    text_part,
    user,
    without,
)
from minds_conformance.checks.chats import expect_all_refused, expect_completions_refused, open_chat
from minds_conformance.checks.expect import expect, given, show
from minds_conformance.checks.facts import unknown_id
from minds_conformance.checks.replies import completion, given_completions_work, given_messages_work
from minds_conformance.checks.sharing import shared
from minds_conformance.checks.tools import SMALL_SCHEMA, WEATHER, WEATHER_QUESTION, json_schema
from minds_conformance.client.api import Api
from minds_conformance.client.reply import Reply
from minds_conformance.errors import Untested
from minds_conformance.runner.marks import requirement
from minds_conformance.suite.support.cases import each_fixture, each_kind
from minds_conformance.target import Connection, Target

MAX_PAGES = 20
CREDENTIAL = re.compile(r"api_?key|secret|password|token|credentials?|authorization", re.IGNORECASE)
PIXEL = (
    "data:image/png;base64,"
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="
)
MEDIA_CODE = "MODEL_CONNECTION_MEDIA_UNVERIFIED"


def _through(connection: Connection, body: Json | None = None, **changes: Any) -> Json:
    return {**(body or ask()), "modelConnection": {"id": connection.id, "revision": connection.revision, **changes}}


def _given_it_works(owner: Api, connection: Connection) -> None:
    given(completion(owner, _through(connection)), "a plain question through the connection").status(200)


def _objects(value: Any) -> Iterator[Json]:
    """No source gives the list's field names, so a connection is looked for anywhere in it."""
    if isinstance(value, dict):
        yield value
    for child in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _objects(child)


@shared
def _pages(owner: Api) -> list[Reply]:
    pages = [owner.list_connections()]
    while isinstance(cursor := pages[-1].get("pagination", "nextCursor"), str) and cursor and len(pages) < MAX_PAGES:
        pages.append(owner.list_connections(cursor=cursor))
    return pages


def _given_a_list(owner: Api) -> list[Reply]:
    pages = _pages(owner)
    if pages[0].status in (403, 404):
        raise Untested("the owner has no team with model connections")
    return [given(page).status(200).reply for page in pages]


@requirement("connections.listed")
@each_fixture("model_connections.full", "model_connections.text_only", "model_connections.failing")
def test_a_connection_is_listed_with_its_revision(owner: Api, target: Target, key: str) -> None:
    pages, connection = [expect(page).status(200).reply for page in _pages(owner)], target[key]
    entries = [each for page in pages for each in _objects(page.json) if connection.id in show(each).lower()]
    entry = next((each for each in entries if connection.id in (str(value).lower() for value in each.values())), None)
    verifier = expect(pages[-1]).that(entry, f"an entry for {connection.id}", "none")
    numbers = [show(value) for each in _objects(entry) for value in each.values()]
    verifier.that(str(connection.revision) in numbers, f"its revision, {connection.revision}", show(entry))


@requirement("connections.team-only")
def test_another_account_has_no_access(owner: Api, other: Api, public_mind: str, connection: Connection) -> None:
    _given_it_works(owner, connection)
    listing = other.list_connections()
    expect(listing).that(connection.id not in listing.text.lower(), "none of the team's connections", connection.id)
    expect(other.complete(_through(connection), public_mind)).refused()


@requirement("connections.no-credentials")
def test_the_list_holds_no_credentials(owner: Api) -> None:
    for page in _given_a_list(owner):
        fields = [
            name
            for each in _objects(page.json)
            for name, value in each.items()
            if CREDENTIAL.fullmatch(name) and isinstance(value, str) and value and not re.search(r"[*•…]|\.\.\.", value)
        ]
        expect(page).that(not fields, "no credentials", f"the fields {show(fields)}")


@requirement("connections.cursor")
def test_a_bad_cursor_is_refused(owner: Api) -> None:
    _given_a_list(owner)
    expect(owner.list_connections(cursor="not-a-uuid")).status(400)


@requirement("connections.used")
@each_fixture("model_connections.full", "model_connections.text_only")
def test_a_connection_answers(owner: Api, target: Target, key: str) -> None:
    expect(completion(owner, _through(target[key]))).status(200)


@requirement("connections.exclusive")
def test_a_connection_replaces_the_override(owner: Api, connection: Connection) -> None:
    _given_it_works(owner, connection)
    both = override("openai")
    beside = {"model": without(both, "provider"), "provider": without(both, "model"), "both": both}
    expect_completions_refused(owner, {what: _through(connection, ask(**each)) for what, each in beside.items()})


@requirement("connections.revision")
def test_only_the_current_revision_is_accepted(owner: Api, connection: Connection) -> None:
    _given_it_works(owner, connection)
    bodies = {
        "the revision before": _through(connection, revision=connection.revision - 1),
        "the revision after": _through(connection, revision=connection.revision + 1),
        "no revision": ask(modelConnection={"id": connection.id}),
        "no id": ask(modelConnection={"revision": connection.revision}),
        "an unknown id": _through(connection, id=unknown_id()),
    }
    expect_completions_refused(owner, bodies, status=None)


@requirement("connections.capabilities")
def test_a_missing_capability_is_refused(owner: Api, text_connection: Connection) -> None:
    _given_it_works(owner, text_connection)
    wishes = {
        "a schema": ask(response_format=json_schema(SMALL_SCHEMA)),
        "a JSON object": ask("Say hello in JSON.", response_format={"type": "json_object"}),
        "tools": ask(WEATHER_QUESTION, tools=[WEATHER]),
        "a forced tool": ask(WEATHER_QUESTION, tools=[WEATHER], tool_choice="required"),
    }
    expect_all_refused(lambda body: owner.complete(_through(text_connection, body)), wishes, status=None)


@requirement("connections.capabilities")
def test_a_verified_capability_is_accepted(owner: Api, connection: Connection) -> None:
    _given_it_works(owner, connection)
    body = ask(WEATHER_QUESTION, tools=[WEATHER], response_format=json_schema(SMALL_SCHEMA))
    expect(owner.complete(_through(connection, body))).status(200)


@requirement("connections.no-fallback")
def test_a_failing_endpoint_fails_the_request(owner: Api, failing_connection: Connection) -> None:
    given_completions_work(owner)
    for mode in ({}, {"responseMode": "stream"}):
        reply = owner.complete(_through(failing_connection, ask(HELLO, **mode)))
        expect(reply).that(reply.failed, "an error", f"status {reply.summary}")


@requirement("connections.media")
def test_media_are_refused(owner: Api, connection: Connection) -> None:
    _given_it_works(owner, connection)
    picture = user([text_part("What is this?"), {"type": "image", "image": PIXEL}])
    bodies = {
        "an image part": conversation(picture),
        "an image part in an earlier message": conversation(picture, assistant(), user(HELLO)),
        "an attached image": conversation(user("What is this?", {"url": f"{NOWHERE}/a.png", "type": "image/png"})),
    }
    for what, body in bodies.items():
        reply = owner.complete(_through(connection, body))
        # No source gives the shape of an image part, so a server may refuse this one as malformed.
        expect(reply, what).refused().that("part" in what or MEDIA_CODE in reply.text, MEDIA_CODE, reply.summary)


@requirement("connections.not-in-chats")
@each_kind
def test_a_chat_takes_no_connection(owner: Api, connection: Connection, kind: str) -> None:
    given_messages_work(owner, kind)
    expect(open_chat(owner, kind).send(_through(connection, {"content": HELLO}))).refused()
