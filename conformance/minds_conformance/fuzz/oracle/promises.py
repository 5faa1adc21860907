"""Checks that the reply to a valid request does what the request asked for."""

from collections.abc import Callable, Iterator
from functools import partial

from minds_conformance.checks.bodies import Json
from minds_conformance.checks.chats import expect_listed, speakers
from minds_conformance.checks.expect import expect, show
from minds_conformance.checks.tools import called, expect_call, expect_fit
from minds_conformance.client.reply import ABSENT, Reply, decode_json, dig
from minds_conformance.errors import Breach, Miss
from minds_conformance.fuzz.oracle.kinds import OPTION_IGNORED, level_of
from minds_conformance.fuzz.oracle.valid import is_promised
from minds_conformance.fuzz.scenario import COMPLETE, CREATE, SEND, FuzzStep

Promise = tuple[str, Callable[[], object]]  # a kind of finding, and a check that raises its Breach


def broken_promises(step: FuzzStep, reply: Reply, selection: Json) -> Iterator[tuple[str, Breach]]:
    """Yields each breach with its kind. `selection` is the body that created the request's chat."""
    for kind, check in _promises(step, reply, selection):
        try:
            check()
        except Breach as breach:
            yield kind, breach


def _promises(step: FuzzStep, reply: Reply, selection: Json) -> Iterator[Promise]:
    if step.operation == CREATE:
        yield from _of_new_chat(step.body, reply)
    elif step.is_note:
        yield "notes.receipt", partial(expect(reply).fits, "NoteReceipt")
    elif step.operation == SEND:
        yield from _of_chat_message(step.body, reply, selection)
    elif step.operation == COMPLETE:
        for rule, check in _of_options(step.body, reply):
            is_demoted = level_of(rule) == "MUST" and not is_promised(step)
            yield OPTION_IGNORED if is_demoted else rule, check


def _of_new_chat(body: Json, reply: Reply) -> Iterator[Promise]:
    yield "chats.create.created", partial(expect(reply).status, 201)
    if minds := _selected_minds(body):
        yield "chats.create.minds", partial(expect_listed, reply, "minds", *minds)
    else:
        yield "chats.create.study", partial(expect(reply).equals, "data.type", "study")
    if "name" in body:
        yield "chats.create.name", partial(expect(reply).equals, "data.name", body["name"])
    elif minds:
        yield "chats.create.default-name", partial(expect(reply).equals, "data.name", "API Chat")
    rule = "chats.create.description" if minds else "chats.create.study-description"
    yield rule, partial(expect(reply).equals, "data.description", body.get("description"))


def _of_chat_message(body: Json, reply: Reply, selection: Json) -> Iterator[Promise]:
    minds = _selected_minds(selection)
    if selection.get("mindId"):
        yield "messages.reply", partial(expect(reply).fits, "SingleReply")
        for _, check in _of_options(body, reply):
            yield "messages.options-applied", check
    elif len(minds) > 1:
        yield "multi.messages", partial(expect(reply).fits, "MultiReply")
        spoke = speakers(reply)
        yield "multi.speakers", partial(expect(reply).that, set(spoke) <= minds, "the chat's own Minds", show(spoke))
    elif not minds and reply.status != 202:
        yield "study.output", partial(expect(reply).fits, "StudyReply")


def _selected_minds(selection: Json) -> set[str]:
    ids = [selection["mindId"]] if "mindId" in selection else selection.get("mindIds", [])
    return {each.lower() for each in ids}


def _of_options(body: Json, reply: Reply) -> Iterator[Promise]:
    yield from _of_tools(body, reply)
    wants_json = dig(body, "response_format", "type") in ("json_object", "json_schema")
    if wants_json and reply.get("parsed") is not ABSENT:
        yield "structured.content", partial(_expect_content_is_parsed, reply)
    if dig(body, "response_format", "type") == "text":
        yield "structured.text-type", partial(expect(reply).lacks, "parsed")
    # After a tool's result, a model may have nothing to add.
    if "messages" in body and dig(body["messages"][-1:], 0, "role") != "user":
        return
    if not wants_json:
        yield from _of_forced_call(body, reply)
    elif not called(reply):
        yield from _of_response_format(body["response_format"], reply)


def _of_tools(body: Json, reply: Reply) -> Iterator[Promise]:
    names = called(reply)
    for tool in body.get("tools", []):
        for index, name in enumerate(names):
            if name == tool["name"] and tool.get("strict", True):
                check = partial(expect_fit, reply, tool["parameters"], "tool_calls", index, "arguments")
                yield "tools.arguments", check
    if body.get("tool_choice") == "none":
        yield "tools.choice-none", partial(expect(reply).that, not names, "no call", show(names))
    if body.get("parallel_tool_calls") is False:
        yield "tools.serial", partial(expect(reply).that, len(names) <= 1, "at most one call", show(names))


def _of_forced_call(body: Json, reply: Reply) -> Iterator[Promise]:
    choice = body.get("tool_choice")
    if choice == "required":
        yield "tools.choice-required", partial(expect_call, reply)
    elif isinstance(choice, dict):
        yield "tools.choice-named", partial(expect_call, reply, choice["name"])


def _of_response_format(wanted: Json, reply: Reply) -> Iterator[Promise]:
    if wanted["type"] == "json_object":
        is_parsed = reply.get("parsed") is not ABSENT
        yield "structured.json-object", partial(expect(reply).that, is_parsed, "a value in parsed", "nothing", Miss)
    elif wanted["json_schema"].get("strict", True):
        yield "structured.schema", partial(expect_fit, reply, wanted["json_schema"]["schema"], "parsed")


def _expect_content_is_parsed(reply: Reply) -> None:
    content = reply.get("content")
    holds = isinstance(content, str) and decode_json(content) == reply.get("parsed")
    # A miss, as a model may wrap its JSON in Markdown now and then.
    expect(reply).that(holds, "content that is the JSON text of parsed", show(content), Miss)
