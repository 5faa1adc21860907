"""Structured output, tools and their results."""

import json

from harness_support.tampering import COMPLETE, before
from mutants.slips import adds, edits_messages, has, ignores, messages_of, mutant, overlooks, refuses, rewrites, sets

SHARED_KEYWORDS = ("enum", "minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems", "items")

for keyword in SHARED_KEYWORDS:
    mutant("structured.schema", f"{keyword} is dropped", rewrites(f'"{keyword}":', '"x":'))
for keyword in (*SHARED_KEYWORDS, "pattern"):
    mutant("tools.arguments", f"{keyword} is dropped", rewrites(f'"{keyword}":', '"x":'))

mutant("structured.schema", "one provider has none", ignores("response_format", COMPLETE, when=has("google")))
mutant("structured.schema", "an extra property", sets("parsed", lambda parsed: {**parsed, "reasoning": ""}, COMPLETE))
mutant("structured.content", "in a code fence", sets("content", lambda text: f"```json\n{text}\n```", COMPLETE))
mutant("structured.json-object", "no parsed", sets("parsed", ..., COMPLETE))
mutant("structured.text", "parsed is null", adds({"parsed": None}, COMPLETE))
mutant("structured.options", "strict must be true", refuses(has('"strict": false'), COMPLETE))
mutant("structured.with-tools", "tools switch it off", ignores("response_format", COMPLETE, when=has('"tools"')))
mutant("structured.invalid", "the name is optional", overlooks("json_schema.name"))
mutant("structured.invalid", "an unknown type is text", overlooks("response_format.type: expected"))

mutant("tools.at-limit", ">= for >", refuses(lambda q: len(q.body.get("tools", [])) >= 128, COMPLETE))
mutant("tools.at-limit", "reserved names match as prefixes", refuses(has('"WEB_SEARCH'), COMPLETE))
mutant("tools.over-limit", "cut in silence", overlooks("at most 128"))
mutant("tools.name-required", "only the first tool is checked", overlooks(r"tools\[2\].name"))
mutant("tools.fields-required", "the description is optional", overlooks(r"\.description"))
mutant("tools.unique-names", "only neighbours are compared", overlooks(r"tools\[2\].name"))
mutant("tools.reserved-names", "one is forgotten", overlooks("internal tool", when=has("ANALYZE_LINK")))
mutant("tools.reserved-vendor-name", "forgotten", overlooks("internal tool"))
mutant(
    "tools.calls",
    "an empty list on every reply",
    adds({"tool_calls": []}, COMPLETE, when=lambda q: "tools" not in q.body),
)
mutant("tools.calls", "an internal tool shows", sets("tool_calls.0.name", "GET_SPARK_RAG", COMPLETE))
mutant(
    "tools.calls",
    "one id for all",
    sets("tool_calls", lambda calls: [{**each, "id": "call_1"} for each in calls], COMPLETE),
)
mutant("tools.arguments", "as a JSON string", sets("tool_calls.0.arguments", json.dumps, COMPLETE))
mutant("tools.arguments", "only the first call's are filled", sets("tool_calls.1.arguments", {}, COMPLETE))
mutant("tools.choice-auto", "cannot be named", refuses(has('"auto"'), COMPLETE))
mutant("tools.choice-required", "taken for auto", rewrites('"tool_choice": "required"', '"tool_choice": "auto"'))
mutant("tools.choice-none", "taken for auto", rewrites('"none"', '"auto"'))
mutant("tools.choice-named", "taken for required", before(lambda q: q.body.update(tool_choice="required"), COMPLETE))
mutant(
    "tools.choice-invalid",
    "any string passes",
    overlooks("^tool_choice", when=lambda q: isinstance(q.body["tool_choice"], str)),
)
mutant("tools.choice-unknown", "ignored", overlooks("^tool_choice.name"))
mutant(
    "tools.choice-without-tools",
    "refused",
    refuses(lambda q: "tool_choice" in q.body and "tools" not in q.body, COMPLETE),
)
mutant("tools.serial", "ignored", ignores("parallel_tool_calls", COMPLETE))


def _results(messages):
    return [each for each in messages if each["role"] == "tool"]


def _out_of_order(request):
    made = [call["id"] for each in messages_of(request) for call in each.get("tool_calls", [])]
    return made != [each["tool_call_id"] for each in _results(messages_of(request))]


mutant(
    "results.used",
    "only the last one",
    edits_messages(lambda m: [each.update(content="{}") for each in _results(m)[:-1]]),
)
mutant(
    "results.used",
    "its own call ids are refused",
    refuses(lambda q: any(len(each["tool_call_id"]) > 20 for each in _results(messages_of(q))), COMPLETE),
)
mutant("results.any-order", "matched by position", refuses(_out_of_order, COMPLETE))
mutant("results.malformed-arguments", "only the first call is checked", overlooks(r"tool_calls\[1\].arguments"))
mutant("results.id-required", "matched by position", overlooks("tool_call_id: this field"))
mutant("results.unknown-id", "only the first round is checked", overlooks(r"messages\[[3-9]\].tool_call_id"))
mutant("results.before-call", "the order is not checked", overlooks(r"messages\[1\].tool_call_id"))
mutant("results.name-mismatch", "any declared name passes", overlooks(r"\.name: expected"))
mutant("results.duplicate", "the last one wins", overlooks("got a second"))
mutant("results.missing", "not at the end of the history", overlooks("^messages: expected a tool message"))
mutant("results.missing", "only at the end of the history", overlooks(r"^messages\[\d\]: expected a tool message"))


mutant("tools.choice-after-results", "always text", ignores("tool_choice", COMPLETE, when=has("tool_call_id")))
mutant("tools.arguments", "null for none", sets("tool_calls.0.arguments", lambda given: given or None, COMPLETE))
mutant("tools.reserved-names", "not under none", overlooks("internal tool", when=has('"none"')))
mutant("tools.calls", "names in lower case", sets("tool_calls.0.name", str.lower, COMPLETE))
mutant("results.missing", "not in streams", ignores("messages", COMPLETE, when=has("responseMode")))
mutant("tools.formats", "format is dropped", rewrites('"format":', '"x":'))
mutant("structured.text-type", "parsed is null", adds({"parsed": None}, COMPLETE, when=has('"type": "text"')))
mutant(
    "tools.offered",
    "none is the default",
    before(lambda q: "tools" in q.body and q.body.setdefault("tool_choice", "none")),
)
mutant("tools.parallel", "only the first call is returned", sets("tool_calls", lambda calls: calls[:1], COMPLETE))
mutant(
    "tools.argument-values", "cut to ASCII", sets("tool_calls.0.arguments.city", lambda city: city.replace("ø", "?"))
)
mutant("tools.descriptions", "dropped", rewrites('"description": "Get [^"]*"', '"description": "A tool"'))
mutant(
    "results.earlier",
    "only the last round",
    edits_messages(lambda m: [each.update(content="{}") for each in _results(m)[:-1]]),
)
