"""Rules that hold on every response. The recorder and the fuzzer check each reply against all of them."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from minds_conformance.checks.expect import expect, show
from minds_conformance.checks.schemas import Source, misfit, success_schema
from minds_conformance.client.reply import ABSENT, UNAVAILABLE, Reply, dig
from minds_conformance.errors import Breach
from minds_openapi.spec import api_spec

MARKER = re.compile(r"\[\[CITE:(-?[0-9]{1,9})\]\]")


def _succeeded(reply: Reply) -> bool:
    return reply.ok and not reply.failed


def _is_error(reply: Reply) -> bool:
    return reply.status >= 400 and reply.complete


def _on_chats(reply: Reply) -> bool:
    return reply.request.operation in ("createChat", "sendMessage")


def _answered(reply: Reply) -> bool:
    return _succeeded(reply) and reply.request.operation in ("createCompletion", "sendMessage")


def _expect_json(reply: Reply) -> None:
    expect(reply).that(reply.media_type == "application/json", "application/json", reply.media_type or "no type")
    expect(reply).that(reply.json is not ABSENT, "a JSON body", show(reply.text))


def _expect_shape(reply: Reply, source: Source) -> None:
    operation = reply.request.operation
    if str(reply.status) in api_spec().operations[operation].responses and reply.json is not ABSENT:
        schema = success_schema(operation, reply.status, source)
        problem = schema and misfit(schema, reply.json)
        expect(reply).that(not problem, f"the spec's body for {operation}", problem or "")


def guide_shape(reply: Reply) -> None:
    documented = api_spec().operations[reply.request.operation].responses
    expect(reply).status(*(int(status) for status in documented if status.startswith("2")))
    if reply.status != 204 and not (reply.is_stream and reply.request.sent("responseMode") not in (None, "sync")):
        _expect_json(reply)
        _expect_shape(reply, "guide")


def vendor_shape(reply: Reply) -> None:
    _expect_shape(reply, "vendor")


def error_envelope(reply: Reply) -> None:
    _expect_json(reply)
    expect(reply).fits("Error").equals("statusCode", reply.status)


def vendor_error_fields(reply: Reply) -> None:
    url, path = reply.get("url"), unquote(urlsplit(reply.request.path).path)
    expect(reply).fits("Error", "vendor")
    # Behind a gateway it may have a prefix or a host. A fuzzed path can be spelled in too many ways to compare.
    expect(reply).that("%" in reply.request.path or path in unquote(url), "the request's path in url", show(url))


def rate_numbers(reply: Reply) -> tuple[int | None, int | None]:
    """The limit and what remains. The vendor's document has other names for them on completions."""
    vendor_names = reply.request.operation == "createCompletion" and not reply.header("RateLimit-Limit")
    prefix = "X-RateLimit" if vendor_names else "RateLimit"
    return reply.number(f"{prefix}-Limit"), reply.number(f"{prefix}-Remaining")


def _expect_rate_headers(reply: Reply) -> None:
    limit, remaining = rate_numbers(reply)
    found = ", ".join(f"{name}: {reply.header(name)}" for name in ("RateLimit-Limit", "RateLimit-Remaining"))
    expect(reply).that(limit and remaining is not None and remaining <= limit, "0 <= remaining <= limit", found)


def _is_counted(reply: Reply) -> bool:
    """A stream may be opened before the key is looked at."""
    return bool(_succeeded(reply) and reply.request.account and not reply.is_stream)


def rate_headers(reply: Reply) -> None:
    _expect_rate_headers(reply)


def rate_headers_on_errors(reply: Reply) -> None:
    _expect_rate_headers(reply)


def _cache_directives(reply: Reply) -> set[str]:
    return {re.sub(r'[\s"]', "", each).lower() for each in (reply.header("Cache-Control") or "").split(",")}


def _expect_private_no_store(reply: Reply) -> None:
    directives = _cache_directives(reply)
    holds = {"private", "no-store"} <= directives and "public" not in directives
    expect(reply).that(holds, "Cache-Control: private, no-store", reply.header("Cache-Control") or "no Cache-Control")


def uncacheable(reply: Reply) -> None:
    directives = _cache_directives(reply)
    holds = "no-store" in directives or ("private" in directives and directives & {"no-cache", "max-age=0"})
    expected = "a Cache-Control that forbids shared caching and reuse"
    expect(reply).that(holds and "public" not in directives, expected, reply.header("Cache-Control") or "none")


def private_no_store(reply: Reply) -> None:
    _expect_private_no_store(reply)


def delete_private_no_store(reply: Reply) -> None:
    _expect_private_no_store(reply)


def only_callers_tools(reply: Reply) -> None:
    if reply.get("tool_calls") is ABSENT or not reply.request.account:
        return
    tools, made = reply.request.sent("tools"), reply.items("tool_calls")
    declared = [dig(tool, "name") for tool in tools] if isinstance(tools, list) else []
    names, ids = [dig(call, "name") for call in made], [show(dig(call, "id")) for call in made]
    expect(reply).that(made, "tool_calls only when a tool is called", show(reply.get("tool_calls")))
    expect(reply).that(all(name in declared for name in names), "calls to the caller's tools only", show(names))
    expect(reply).that(len(set(ids)) == len(ids), "an id of its own for each call", ", ".join(ids))


def parsed_only_on_request(reply: Reply) -> None:
    wanted = reply.request.sent("response_format")
    if not wanted or dig(wanted, "type") == "text":
        expect(reply, "a request without a JSON format").lacks("parsed")


def markers_point_at_citations(reply: Reply) -> None:
    count = len(reply.items("metadata", "ragCitations"))
    for marker in MARKER.finditer(reply.said):
        expect(reply).that(0 <= int(marker[1]) < count, f"markers below {count}, the number of citations", marker[0])


class ResponseCheck(NamedTuple):
    applies: Callable[[Reply], object]
    check: Callable[[Reply], None]


RESPONSE_CHECKS = {
    "responses.shape": ResponseCheck(_succeeded, guide_shape),
    "responses.vendor-shape": ResponseCheck(_succeeded, vendor_shape),
    "errors.envelope": ResponseCheck(_is_error, error_envelope),
    "errors.vendor-fields": ResponseCheck(_is_error, vendor_error_fields),
    "rate.headers": ResponseCheck(
        lambda reply: _is_counted(reply) or reply.header("RateLimit-Remaining"), rate_headers
    ),
    "rate.headers-on-errors": ResponseCheck(
        lambda reply: reply.status in (403, 404) and reply.request.account, rate_headers_on_errors
    ),
    "cache.private": ResponseCheck(lambda reply: reply.ok and _on_chats(reply), uncacheable),
    "cache.exact": ResponseCheck(
        lambda reply: _on_chats(reply) and reply.status not in (429, *UNAVAILABLE), private_no_store
    ),
    "cache.delete": ResponseCheck(
        lambda reply: reply.request.method == "DELETE" and reply.status in (204, 401, 403, 404), delete_private_no_store
    ),
    "tools.calls": ResponseCheck(_answered, only_callers_tools),
    "structured.text": ResponseCheck(_answered, parsed_only_on_request),
    "knowledge.markers": ResponseCheck(
        lambda reply: _answered(reply) and reply.request.operation == "createCompletion", markers_point_at_citations
    ),
}


def breaches_in(reply: Reply) -> Iterator[tuple[str, Breach]]:
    """Each breach in a reply, with its rule. What a gateway has answered says nothing about the target."""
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
