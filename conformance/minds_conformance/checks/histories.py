"""Tool histories that a server has to refuse. The suite and the fuzzer both send them."""

from minds_conformance.checks.bodies import Json, assistant, user, without
from minds_conformance.checks.tools import CLOCK, WEATHER, call, calls, result

A, B, UNKNOWN = "call_a", "call_b", "call_z"
ONE_CALL = calls(call(A))
TWO_CALLS = calls(call(A), call(B, CLOCK["name"]))
_WITHOUT_ID = without(result(A), "tool_call_id")

# By rule and by case: the messages that follow the user's question.
BROKEN_HISTORIES: dict[str, dict[str, list[Json]]] = {
    "results.malformed-arguments": {
        "broken JSON as arguments": [calls(call(A, arguments='{"city": ')), result(A)],
        "an array as arguments": [calls(call(A, arguments=["Berlin"])), result(A)],
        "a number as the second call's arguments": [calls(call(A), call(B, arguments=7)), result(A), result(B)],
    },
    "results.id-required": {
        "a result without an id": [ONE_CALL, _WITHOUT_ID],
        "an extra result without an id": [ONE_CALL, result(A), _WITHOUT_ID],
    },
    "results.unknown-id": {
        "a result with another id": [ONE_CALL, result(UNKNOWN)],
        "an extra result": [ONE_CALL, result(A), result(UNKNOWN)],
        "a result with no call at all": [result(A)],
    },
    "results.before-call": {
        "a result before its call": [result(A), ONE_CALL],
        "one of two results before the calls": [result(B), TWO_CALLS, result(A)],
    },
    "results.name-mismatch": {
        "the name of another declared tool": [ONE_CALL, result(A, name=CLOCK["name"])],
        "the other call's name on the second result": [TWO_CALLS, result(A), result(B, name=WEATHER["name"])],
    },
    "results.duplicate": {
        "the same result twice": [ONE_CALL, result(A), result(A)],
        "a different second result, apart": [TWO_CALLS, result(A), result(B), result(A, "Cold")],
        "one result twice and one missing": [TWO_CALLS, result(A), result(A)],
        "a result again after the answer": [ONE_CALL, result(A), assistant("It is mild."), result(A)],
    },
    "results.missing": {
        "a user message in place of the result": [ONE_CALL, user("Well?")],
        "no result": [ONE_CALL],
        "only the first of two results": [TWO_CALLS, result(A)],
        "only the second of two results": [TWO_CALLS, result(B)],
    },
}
