"""What the reply to a valid request owes to that request."""

from collections.abc import Callable, Iterator
from functools import partial

from minds_conformance.checks.bodies import Json
from minds_conformance.checks.chats import expect_listed
from minds_conformance.checks.expect import expect, show
from minds_conformance.checks.tools import called, expect_call, expect_fit
from minds_conformance.client.reply import ABSENT, Reply, dig
from minds_conformance.fuzz.case import COMPLETE, CREATE, SEND

Promise = tuple[str, Callable[[], object]]  # a rule, and a check that raises its Breach


def promises(reply: Reply, selection: Json) -> Iterator[Promise]:
    """`selection` is the body that created the request's chat."""
    operation, body = reply.request.operation, reply.request.body
    if operation == CREATE:
        yield from _of_a_new_chat(reply, body)
    elif operation == COMPLETE:
        yield from _of_the_options(reply, body, asked=dig(body.get("messages", [])[-1:], 0, "role") == "user")
    elif operation == SEND and body.get("role") == "system":
        yield "notes.receipt", lambda: expect(reply).fits("NoteReceipt")
    elif operation == SEND and selection.get("mindId"):
        yield "messages.reply", lambda: expect(reply).fits("SingleReply")
        yield from (("messages.options-applied", check) for _, check in _of_the_options(reply, body, asked=True))
    elif operation == SEND and len(_minds(selection)) > 1:
        yield "multi.messages", lambda: expect(reply).fits("MultiReply")


def _minds(selection: Json) -> set[str]:
    return {each.lower() for each in [selection.get("mindId"), *selection.get("mindIds", [])] if each}


def _of_a_new_chat(reply: Reply, body: Json) -> Iterator[Promise]:
    if minds := _minds(body):
        yield "chats.create.minds", lambda: expect_listed(reply, "minds", *minds)
    else:
        yield "chats.create.study", lambda: expect(reply).equals("data.type", "study")
    for name in ("name", "description"):
        if body.get(name):
            yield f"chats.create.{name}", partial(expect(reply).equals, f"data.{name}", body[name])


def _of_the_options(reply: Reply, body: Json, asked: bool) -> Iterator[Promise]:
    choice, named = body.get("tool_choice"), dig(body, "response_format", "json_schema")
    strict = {tool["name"]: tool["parameters"] for tool in body.get("tools", []) if tool.get("strict", True)}
    for at, name in enumerate(called(reply)):
        if isinstance(name, str) and name in strict:
            yield "tools.arguments", partial(expect_fit, reply, strict[name], "tool_calls", at, "arguments")
    if choice == "none":
        yield "tools.choice-none", lambda: expect(reply).that(not called(reply), "no call", show(called(reply)))
    # After a result or its own words, a model may have nothing to add.
    if not asked:
        return
    if named is not ABSENT and named.get("strict", True) and not called(reply):
        yield "structured.schema", lambda: expect_fit(reply, named["schema"], "parsed")
    if named is ABSENT and choice == "required":
        yield "tools.choice-required", lambda: expect_call(reply)
    if named is ABSENT and isinstance(choice, dict):
        yield "tools.choice-named", lambda: expect_call(reply, choice["name"])
