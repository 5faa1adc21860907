"""Keys, errors, rate limits, sizes and caching."""

import itertools
import json

from harness_support.limiter import limiter
from harness_support.tampering import COMPLETE, CREATE, DELETE, LIST, SEND, Response, after
from mutants.slips import (
    MIB,
    OWNER,
    PUBLIC,
    adds,
    answers,
    as_owner,
    deletes_despite,
    header,
    measures,
    mutant,
    on_kind,
    overlooks,
    refuses,
    sets,
)

mutant("auth.missing", "the list needs no key", as_owner(lambda q: not q.key, LIST))
mutant("auth.missing", "a public Mind needs no key", as_owner(lambda q: not q.key and q.id == PUBLIC, COMPLETE))
mutant("auth.missing", "403 on deletes", answers(403, 401, DELETE))
mutant("auth.unknown", "keys are compared by prefix", as_owner(lambda q: q.key.startswith(OWNER)))
mutant("auth.unknown", "keys are compared without case", as_owner(lambda q: q.key.lower() == OWNER))
mutant("auth.unknown", "any key posts", as_owner(lambda q: q.key, SEND))
mutant("auth.scheme", "any scheme passes", as_owner(lambda q: q.key == f"Basic {OWNER}"))


mutant("auth.no-effect", "deletes, then checks the key", deletes_despite(401))

mutant("responses.shape", "a date in words", sets("data.createdAt", "yesterday", CREATE))
mutant("responses.shape", "a Mind without its name", sets("data.minds.0.name", ..., CREATE))
mutant("responses.shape", "JSON as text/plain", header("content-type", "text/plain", SEND, status=200))
mutant(
    "responses.shape",
    "similarity in percent",
    adds({"metadata": {"ragCitations": [{"id": "a", "displaySource": "b", "similarity": 85}]}}, COMPLETE),
)
mutant("responses.vendor-shape", "sourcePolicy as a number", adds({"metadata": {"sourcePolicy": 1}}, SEND))
mutant("errors.envelope", "statusCode as a string", sets("statusCode", str))
mutant("errors.envelope", "always 400 inside", sets("statusCode", 400, COMPLETE))
mutant(
    "errors.envelope-everywhere",
    "a plain-text 413",
    after(lambda q, r: r.status == 413 and Response(413, {}, b"Too large")),
)
mutant("errors.vendor-fields", "no url on deletes", sets("url", ..., DELETE))
mutant("errors.vendor-fields", "a constant url", sets("url", "/"))
mutant("errors.broken-json", "broken JSON is a 500", answers(500, 400, SEND, when=lambda q: not q.body))
mutant("errors.not-object", "an array gets the greeting", overlooks("expected object", COMPLETE))
mutant("errors.chat-id", "404 for a malformed id", answers(404, 400, DELETE))
mutant("requests.unknown-fields", "a closed schema", refuses(lambda q: "conformanceProbe" in q.body, SEND))
mutant("requests.charset", "an exact media type", refuses(lambda q: ";" in q.headers.get("content-type", ""), COMPLETE))

mutant("rate.headers", "none on a 204", header("ratelimit-remaining", None, status=204))
mutant("rate.headers", "the two are swapped", header("ratelimit-limit", "1", CREATE))
mutant("rate.headers-on-errors", "none on a 404", header("ratelimit-limit", None, status=404))
mutant("rate.counts-down", "a constant", header("ratelimit-remaining", "299"))
mutant("rate.enforced", "never refuses", answers(404, 429))
mutant("rate.enforced", "completions are exempt", answers(404, 429, COMPLETE))
mutant("rate.exact", "one request too many", limiter(slack=1))
mutant("rate.exact", "one request too few", limiter(slack=-1, window=1))
mutant("rate.exact", "counts twice", limiter(cost=2, window=1))
mutant("rate.retry-after", "in milliseconds", header("retry-after", lambda old: f"{old}000"))
mutant("rate.retry-after", "missing", header("retry-after", None))
mutant("rate.retry-after", "always 0", header("retry-after", "0"))

_counter = itertools.count(10_000, -1)
mutant("rate.per-account", "one counter for all", header("ratelimit-remaining", lambda _: next(_counter)))

mutant("size.at-limit", ">= for >", refuses(lambda q: len(q.raw) >= MIB, SEND, status=413))
mutant("size.at-limit", "a megabyte", refuses(lambda q: len(q.raw) > 10**6, CREATE, status=413))
mutant("size.over-limit", "one byte of slack", measures(lambda q: len(q.raw) - 1, CREATE))
mutant("size.over-limit", "counts characters", measures(lambda q: len(q.raw.decode()), SEND))
mutant("size.over-limit", "trusts Content-Length", measures(lambda q: int(q.headers.get("content-length", 0)), SEND))
mutant("size.over-limit", "measures after parsing", measures(lambda q: len(json.dumps(q.body)), CREATE))
mutant("size.over-limit", "not on Study chats", on_kind("study", measures(lambda q: 0, SEND)))
mutant("size.over-limit", "not on notes", measures(lambda q: 0 if q.body.get("role") else len(q.raw), SEND))


def _size_last(*operations, after_status):
    async def tamper(request, forward):
        if request.operation in operations and len(request.raw) > MIB:
            earlier = await forward(request.but({k: v for k, v in request.body.items() if k != "padding"}))
            if earlier.status == after_status:
                return earlier
        return await forward(request)

    return tamper


mutant("size.before-lookup", "the chat is looked up first", _size_last(SEND, after_status=404))
mutant("size.before-lookup", "the Mind is looked up first", _size_last(CREATE, after_status=404))
mutant("size.before-plan", "the allowance is checked first", _size_last(SEND, after_status=403))
mutant("size.before-plan", "the chat cap is checked first", _size_last(CREATE, after_status=403))
mutant("size.completion", "no limit", measures(lambda q: 0, COMPLETE))

mutant("cache.private", "no-cache alone", header("cache-control", "no-cache", SEND))
mutant("cache.private", "private, but reusable", header("cache-control", "private, max-age=60", CREATE))
mutant("cache.exact", "none on a 400", header("cache-control", None, SEND, status=400))
mutant("cache.delete", "no-store alone", header("cache-control", "no-store", DELETE))
mutant("cache.delete", "none on a 401", header("cache-control", None, DELETE, status=401))


mutant("rate.headers", "below zero on a 429", header("ratelimit-remaining", "-1", status=429))
mutant("rate.completion-headers", "only the vendor's names", header("ratelimit-limit", None, COMPLETE))


mutant("rate.retry-after", "a fraction", header("retry-after", "58.25"))
mutant("auth.malformed", "an empty key is the first account's", as_owner(lambda q: q.key == "Bearer"))
mutant("auth.missing", "the chat is looked up first", as_owner(lambda q: not q.key and q.operation == SEND))
mutant("auth.before-body", "the body is checked first", as_owner(lambda q: not q.key and q.raw == b"{}", CREATE))
mutant("errors.bad-request", "the framework's 422", answers(422, 400, SEND))
