import re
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
from minds_conformance.checks.chats import open_chat
from minds_conformance.checks.expect import expect, given, show
from minds_conformance.checks.facts import unknown_id
from minds_conformance.checks.reading import objects_in
from minds_conformance.checks.refusals import (
    expect_all_refused,
    expect_completions_refused,
    expect_failure,
    expect_stream_fails,
)
from minds_conformance.checks.replies import completion
from minds_conformance.checks.sharing import shared
from minds_conformance.checks.tools import SMALL_SCHEMA, WEATHER, WEATHER_QUESTION, json_schema
from minds_conformance.checks.twins import given_accepted, given_completions_work, given_messages_work
from minds_conformance.client.api import Api
from minds_conformance.client.reply import Reply
from minds_conformance.errors import Untested
from minds_conformance.runner.marks import needs, requirement
from minds_conformance.suite.support.cases import each_fixture, each_kind, free
from minds_conformance.target import Connection, Target

MAX_PAGES = 20
CREDENTIAL = re.compile(r"api_?key|secret|password|token|credentials?|authorization", re.IGNORECASE)
MASKED = re.compile(r"[*•…]|\.\.\.")
TOOL_CALLING = re.compile(r"tool|function", re.IGNORECASE)
PIXEL = (
    "data:image/png;base64,"
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="
)
MEDIA_CODE = "MODEL_CONNECTION_MEDIA_UNVERIFIED"


def _through(connection: Connection, body: Json | None = None, **changes: Any) -> Json:
    chosen = {"id": connection.id, "revision": connection.revision, **changes}
    return (body or ask()) | {"modelConnection": chosen}


def _given_it_works(owner: Api, connection: Connection) -> None:
    given_accepted(owner, _through(connection), "a plain question through the connection")


@shared
def _pages(owner: Api) -> list[Reply]:
    pages = [owner.list_connections()]
    while len(pages) < MAX_PAGES:
        cursor = pages[-1].get("pagination", "nextCursor")
        if not cursor or not isinstance(cursor, str):
            break
        pages.append(owner.list_connections(cursor=cursor))
    return pages


def _entry_of(connection: Connection, pages: list[Reply]) -> Json | None:
    """No source gives the list's field names, so any object that holds the id is the connection's entry."""
    for entry in objects_in([page.json for page in pages]):
        if any(str(value).lower() == connection.id for value in entry.values()):
            return entry
    return None


def _claims_tools(entry: Json) -> bool:
    """Whether a list of capabilities, or a flag that is set, names tool calling."""
    claims = []
    for each in objects_in(entry):
        for name, value in each.items():
            if isinstance(value, list):
                claims += [item for item in value if isinstance(item, str)]
            elif value is True:
                claims.append(name)
    return any(TOOL_CALLING.search(claim) for claim in claims)


def _given_a_list(owner: Api) -> list[Reply]:
    pages = _pages(owner)
    if pages[0].status in (403, 404):
        raise Untested("the owner has no team with model connections")
    return [given(page).status(200).reply for page in pages]


@requirement("connections.listed")
@free
@each_fixture("model_connections.full", "model_connections.text_only", "model_connections.failing")
def test_a_connection_is_listed_with_its_revision(owner: Api, target: Target, key: str) -> None:
    connection = target[key]
    pages = [expect(page).status(200).reply for page in _pages(owner)]
    entry = _entry_of(connection, pages)
    verifier = expect(pages[-1]).that(entry, f"an entry for {key}", "none")
    values = [str(value) for each in objects_in(entry) for value in each.values()]
    verifier.that(str(connection.revision) in values, f"its revision, {connection.revision}", show(entry))


@requirement("connections.capabilities-listed")
@free
def test_the_list_shows_what_is_verified(owner: Api, connection: Connection, text_connection: Connection) -> None:
    pages = _given_a_list(owner)
    with_tools, without_tools = _entry_of(connection, pages), _entry_of(text_connection, pages)
    given(pages[-1]).that(with_tools and without_tools, "an entry for each connection", "fewer")
    verifier = expect(pages[-1])
    verifier.that(_claims_tools(with_tools or {}), "tool calling for model_connections.full", show(with_tools))
    verifier.that(
        not _claims_tools(without_tools or {}), "no tool calling for model_connections.text_only", show(without_tools)
    )


@requirement("connections.team-only")
@free
def test_another_account_has_no_access(owner: Api, other: Api, public_mind: str, connection: Connection) -> None:
    _given_it_works(owner, connection)
    listing = other.list_connections()
    expect(listing).that(connection.id not in listing.text.lower(), "none of the team's connections", connection.id)
    expect(other.complete(_through(connection), public_mind)).refused()


@requirement("connections.no-credentials")
@free
def test_the_list_holds_no_credentials(owner: Api) -> None:
    for page in _given_a_list(owner):
        exposed = []
        for entry in objects_in(page.json):
            for name, value in entry.items():
                if CREDENTIAL.fullmatch(name) and isinstance(value, str) and value and not MASKED.search(value):
                    exposed.append(name)
        expect(page).that(not exposed, "no credentials", f"the fields {show(exposed)}")


@requirement("connections.cursor")
@free
def test_a_bad_cursor_is_refused(owner: Api) -> None:
    _given_a_list(owner)
    expect(owner.list_connections(cursor="not-a-uuid")).status(400)


@requirement("connections.used")
@each_fixture("model_connections.full", "model_connections.text_only")
def test_a_connection_answers(owner: Api, target: Target, key: str) -> None:
    expect(completion(owner, _through(target[key]))).status(200)


@requirement("connections.exclusive")
@free
def test_a_connection_replaces_the_override(owner: Api, connection: Connection) -> None:
    _given_it_works(owner, connection)
    both = override("openai")
    beside = {"model": without(both, "provider"), "provider": without(both, "model"), "both": both}
    expect_completions_refused(owner, {what: _through(connection, ask(**each)) for what, each in beside.items()})


@requirement("connections.revision")
@free
def test_only_the_current_revision_is_accepted(owner: Api, connection: Connection) -> None:
    _given_it_works(owner, connection)
    bodies = {
        "the revision before": _through(connection, revision=connection.revision - 1),
        "the revision after": _through(connection, revision=connection.revision + 1),
        "no revision": ask(modelConnection={"id": connection.id}),
        "no id": ask(modelConnection={"revision": connection.revision}),
        "an unknown id": _through(connection, id=unknown_id()),
    }
    expect_completions_refused(owner, bodies)


@requirement("connections.capabilities")
@free
def test_a_missing_capability_is_refused(owner: Api, text_connection: Connection) -> None:
    _given_it_works(owner, text_connection)
    wishes = {
        "a schema": ask(response_format=json_schema(SMALL_SCHEMA)),
        "a JSON object": ask("Say hello in JSON.", response_format={"type": "json_object"}),
        "tools": ask(WEATHER_QUESTION, tools=[WEATHER]),
        "a forced tool": ask(WEATHER_QUESTION, tools=[WEATHER], tool_choice="required"),
    }
    expect_all_refused(owner.complete, {what: _through(text_connection, body) for what, body in wishes.items()})


@requirement("connections.capabilities")
@free
@needs("model_connections.unverified")
def test_a_connection_needs_text_and_streaming(owner: Api, target: Target, connection: Connection) -> None:
    _given_it_works(owner, connection)
    expect(owner.complete(_through(target["model_connections.unverified"]))).refused()


@requirement("connections.capabilities")
def test_a_verified_capability_is_accepted(owner: Api, connection: Connection) -> None:
    _given_it_works(owner, connection)
    with_tools = _through(connection, ask(WEATHER_QUESTION, tools=[WEATHER]))
    expect(owner.complete(with_tools), "tools").status(200)
    with_a_schema = _through(connection, ask(response_format=json_schema(SMALL_SCHEMA)))
    expect(owner.complete(with_a_schema), "a schema").status(200)


@requirement("connections.no-fallback")
def test_a_failing_endpoint_fails_the_request(owner: Api, failing_connection: Connection) -> None:
    given_completions_work(owner)
    expect_failure(owner.complete(_through(failing_connection)), "a question")
    expect_stream_fails(owner, _through(failing_connection), "a stream")


@requirement("connections.media")
@free
def test_an_attached_image_is_refused(owner: Api, connection: Connection) -> None:
    _given_it_works(owner, connection)
    body = conversation(user("What is this?", {"url": f"{NOWHERE}/a.png", "type": "image/png"}))
    reply = owner.complete(_through(connection, body))
    expect(reply).refused().that(MEDIA_CODE in reply.text, MEDIA_CODE, f"status {reply.summary}")


@requirement("connections.media-parts")
@free
def test_an_image_part_is_refused(owner: Api, connection: Connection) -> None:
    _given_it_works(owner, connection)
    picture = user([text_part("What is this?"), {"type": "image", "image": PIXEL}])
    bodies = {
        "an image part": _through(connection, conversation(picture)),
        "an image part in an earlier message": _through(connection, conversation(picture, assistant(), user(HELLO))),
    }
    expect_all_refused(owner.complete, bodies)


@requirement("connections.not-in-chats")
@free
@each_kind
def test_a_chat_takes_no_connection(owner: Api, connection: Connection, kind: str) -> None:
    given_messages_work(owner, kind)
    expect(open_chat(owner, kind).send(_through(connection, {"content": HELLO}))).refused()
