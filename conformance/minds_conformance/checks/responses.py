"""Rules that hold on every response. The suite and the fuzzer check each reply against all of them."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from minds_conformance.checks.expect import expect, separately, show
from minds_conformance.checks.schemas import Source, success_schema
from minds_conformance.client.reply import ABSENT, UNAVAILABLE, Reply, dig
from minds_conformance.errors import Breach
from minds_openapi.spec import api_spec

_MARKER = re.compile(r"\[\[CITE:(-?[0-9]{1,9})\]\]")


# Which replies a rule is about.


def _is_success(reply: Reply) -> bool:
    return reply.ok and not reply.failed


def _is_error(reply: Reply) -> bool:
    return reply.status >= 400 and reply.complete


def _is_error_of_the_guide(reply: Reply) -> bool:
    """The guide shows the envelope for these. A gateway may send the others, and a framework the 404 of a route."""
    return reply.status in (400, 403, 404) and reply.request.method != "GET"


def _is_other_error(reply: Reply) -> bool:
    return _is_error(reply) and not _is_error_of_the_guide(reply)


def _refuses_the_body(reply: Reply) -> bool:
    return reply.status in (400, 422)


def _has_rate_limit(reply: Reply) -> bool:
    """A stream may be opened before the key is looked at."""
    is_counted = _is_success(reply) and reply.request.account and not reply.is_stream
    return bool(is_counted or reply.header("RateLimit-Remaining"))


def _is_counted_error(reply: Reply) -> bool:
    return reply.status in (403, 404) and reply.request.account is not None


def _is_chat_success(reply: Reply) -> bool:
    return reply.ok and reply.request.operation in ("createChat", "sendMessage")


def _is_about_a_chat(reply: Reply) -> bool:
    is_chat_route = reply.request.operation in ("createChat", "sendMessage", "deleteChat")
    return is_chat_route and reply.status not in (204, 429, *UNAVAILABLE)


def _is_delete_response(reply: Reply) -> bool:
    is_apis_own = reply.status != 401 or reply.get("statusCode") == 401
    return reply.request.method == "DELETE" and reply.status in (204, 401, 403, 404) and is_apis_own


def _is_answer(reply: Reply) -> bool:
    return _is_success(reply) and reply.request.operation in ("createCompletion", "sendMessage")


def _is_answer_without_format(reply: Reply) -> bool:
    return _is_answer(reply) and not reply.request.sent("response_format")


def _is_completion(reply: Reply) -> bool:
    return _is_success(reply) and reply.request.operation == "createCompletion"


# What a rule asks of them.


def _expect_json(reply: Reply) -> None:
    expect(reply).that(reply.media_type == "application/json", "application/json", reply.media_type or "no type")
    expect(reply).that(reply.json is not ABSENT, "a JSON body", show(reply.text))


def _expect_shape(reply: Reply, source: Source) -> None:
    operation = reply.request.operation
    if str(reply.status) not in api_spec().operations[operation].responses or reply.json is ABSENT:
        return
    if schema := success_schema(operation, reply.status, source):
        expect(reply).conforms(reply.json, schema, f"the spec's body for {operation}")


def _expect_guide_shape(reply: Reply) -> None:
    documented = api_spec().operations[reply.request.operation].responses
    expect(reply).status(*(int(status) for status in documented if status.startswith("2")))
    is_wanted_stream = reply.is_stream and reply.request.sent("responseMode") not in (None, "sync")
    if reply.status != 204 and not is_wanted_stream:
        _expect_json(reply)
        _expect_shape(reply, "guide")


def _expect_vendor_shape(reply: Reply) -> None:
    _expect_shape(reply, "vendor")


def _expect_envelope(reply: Reply) -> None:
    _expect_json(reply)
    expect(reply).fits("Error").equals("statusCode", reply.status)


def _expect_vendor_error_fields(reply: Reply) -> None:
    expect(reply).fits("Error", "vendor")
    if "%" in reply.request.path:
        return  # it can be spelled in too many ways to compare
    # Behind a gateway, `url` may have a prefix or a host.
    url = reply.get("url")
    expect(reply).that(urlsplit(reply.request.path).path in unquote(url), "the request's path in url", show(url))


def _expect_400(reply: Reply) -> None:
    expect(reply, "an invalid request").status(400)


def rate_numbers(reply: Reply) -> tuple[int | None, int | None]:
    """Returns the limit and what remains."""
    limit, remaining = _rate_header_names(reply)
    return reply.number(limit), reply.number(remaining)


def _rate_header_names(reply: Reply) -> tuple[str, str]:
    """The vendor's document has other names on completions."""
    has_other_names = reply.header("X-RateLimit-Limit") and not reply.header("RateLimit-Limit")
    if has_other_names and reply.request.operation == "createCompletion":
        return "X-RateLimit-Limit", "X-RateLimit-Remaining"
    return "RateLimit-Limit", "RateLimit-Remaining"


def expect_rate_headers(reply: Reply) -> None:
    limit, remaining = rate_numbers(reply)
    found = ", ".join(f"{name}: {reply.header(name)}" for name in _rate_header_names(reply))
    expect(reply).that(limit and remaining is not None and remaining <= limit, "0 <= remaining <= limit", found)


def _cache_directives(reply: Reply) -> set[str]:
    header = re.sub(r'[\s"]', "", reply.header("Cache-Control") or "")
    return set(header.lower().split(","))


def _expect_caching(reply: Reply, holds: bool, expected: str) -> None:
    is_public = "public" in _cache_directives(reply)
    expect(reply).that(holds and not is_public, expected, reply.header("Cache-Control") or "no Cache-Control")


def _forbids_reuse(reply: Reply) -> bool:
    return bool(_cache_directives(reply) & {"no-store", "no-cache", "max-age=0"})


def _expect_private_no_store(reply: Reply) -> None:
    _expect_caching(reply, {"private", "no-store"} <= _cache_directives(reply), "Cache-Control: private, no-store")


def _expect_uncacheable(reply: Reply) -> None:
    forbids_sharing = bool(_cache_directives(reply) & {"no-store", "private"})
    expected = "a Cache-Control that forbids shared caching and reuse"
    _expect_caching(reply, forbids_sharing and _forbids_reuse(reply), expected)


def _expect_delete_caching(reply: Reply) -> None:
    """A framework may overwrite the header on errors, as the live service's does."""
    if reply.status == 204:
        _expect_private_no_store(reply)
    else:
        _expect_caching(reply, _forbids_reuse(reply), "a Cache-Control that forbids reuse")


def expect_only_callers_tools(reply: Reply) -> None:
    made = reply.items("tool_calls")
    is_absent = reply.get("tool_calls") is ABSENT
    expect(reply).that(made or is_absent, "tool_calls only when a tool is called", show(reply.get("tool_calls")))
    tools = reply.request.sent("tools")
    declared = [dig(tool, "name") for tool in tools] if isinstance(tools, list) else []
    names = [dig(call, "name") for call in made]
    ids = [show(dig(call, "id")) for call in made]
    with separately() as check:
        with check():
            expect(reply).that(all(name in declared for name in names), "calls to the caller's tools only", show(names))
        with check():
            expect(reply).that(len(set(ids)) == len(ids), "an id of its own for each call", ", ".join(ids))


def _expect_no_parsed(reply: Reply) -> None:
    expect(reply, "a request without response_format").lacks("parsed")


def expect_markers_point_at_citations(reply: Reply) -> None:
    count = len(reply.items("metadata", "ragCitations"))
    stray = [marker[0] for marker in _MARKER.finditer(reply.said) if not 0 <= int(marker[1]) < count]
    expect(reply).that(not stray, f"markers below {count}, the number of citations", show(stray))


class ResponseCheck(NamedTuple):
    applies: Callable[[Reply], bool]
    check: Callable[[Reply], None]


RESPONSE_CHECKS = {
    "responses.shape": ResponseCheck(_is_success, _expect_guide_shape),
    "responses.vendor-shape": ResponseCheck(_is_success, _expect_vendor_shape),
    "errors.envelope": ResponseCheck(_is_error_of_the_guide, _expect_envelope),
    "errors.envelope-everywhere": ResponseCheck(_is_other_error, _expect_envelope),
    "errors.vendor-fields": ResponseCheck(_is_error, _expect_vendor_error_fields),
    "errors.bad-request": ResponseCheck(_refuses_the_body, _expect_400),
    "rate.headers": ResponseCheck(_has_rate_limit, expect_rate_headers),
    "rate.headers-on-errors": ResponseCheck(_is_counted_error, expect_rate_headers),
    "cache.private": ResponseCheck(_is_chat_success, _expect_uncacheable),
    "cache.exact": ResponseCheck(_is_about_a_chat, _expect_private_no_store),
    "cache.delete": ResponseCheck(_is_delete_response, _expect_delete_caching),
    "tools.calls": ResponseCheck(_is_answer, expect_only_callers_tools),
    "structured.text": ResponseCheck(_is_answer_without_format, _expect_no_parsed),
    "knowledge.markers": ResponseCheck(_is_completion, expect_markers_point_at_citations),
}


def breaches_in(reply: Reply) -> Iterator[tuple[str, Breach]]:
    """Yields each breach in a reply, with its rule. What a gateway has answered says nothing about the target."""
    if reply.is_gateway_error:
        return
    for rule, (applies, check) in RESPONSE_CHECKS.items():
        try:
            if applies(reply):
                check(reply)
        except Breach as breach:
            for each in (breach, *breach.others):
                yield rule, each
        except RecursionError:
            yield rule, Breach("a body that can be checked", "JSON nested too deeply", reply)
