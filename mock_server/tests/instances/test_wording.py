"""Values use the words of the question, and are full enough to exercise a client."""

import pytest

INTEGER, STRING = {"type": "integer"}, {"type": "string"}


@pytest.mark.parametrize(
    ("question", "properties", "expected"),
    [
        ("What is the weather in Berlin?", {"city": STRING}, ["Berlin"]),
        (
            "Weather in New York, in fahrenheit",
            {"location": STRING, "unit": {"enum": ["celsius", "fahrenheit"]}},
            ["New York", "fahrenheit"],
        ),
        ("Fly from Paris to Rome", {"origin": STRING, "destination": STRING}, ["Paris", "Rome"]),
        ("Book Alice a room in Oslo", {"city": STRING, "guestName": STRING}, ["Oslo", "Alice"]),
        ("Book 4 nights for 2 adults", {"adults": INTEGER, "nights": INTEGER}, [2, 4]),
        ("Add 12.5 and -3", {"a": {"type": "number"}, "b": {"type": "number"}}, [12.5, -3]),
        ("Show 500 rows, or 20", {"limit": INTEGER | {"maximum": 50}}, [20]),
        (
            "Convert USD to EUR",
            {"source": {"enum": ["EUR", "USD"]}, "target": {"enum": ["EUR", "USD"]}},
            ["USD", "EUR"],
        ),
        ("Write to bob@corp.io.", {"to": STRING | {"format": "email"}}, ["bob@corp.io"]),
        (
            "Meet on 2026-03-04 at 14:00",
            {"date": STRING, "at": STRING | {"format": "time"}},
            ["2026-03-04", "14:00:00Z"],
        ),
        ("Since 2026-03-04", {"since": STRING | {"format": "date-time"}}, ["2026-03-04T09:30:00Z"]),
        ("Where is order ORD-991?", {"order_id": STRING}, ["ORD-991"]),
        ("Close 7 and CASE-12", {"case": STRING | {"pattern": r"^CASE-\d+$"}}, ["CASE-12"]),
        ("Why is the sky blue?", {"query": STRING}, ["Why is the sky blue?"]),
        ("Please escalate", {"do": {"oneOf": [{"const": "refund"}, {"const": "escalate"}]}}, ["escalate"]),
        ("", {"size": INTEGER | {"default": 25}, "tag": STRING | {"examples": ["new"]}}, [25, "new"]),
    ],
)
def test_the_question_fills_the_properties(question, properties, expected, answer):
    for seed in range(3):
        assert list(answer({"properties": properties}, question, seed).values()) == expected


def test_optional_parts_are_filled_in_moderation(answer):
    value = answer({"properties": {f"p{n}": {"type": "array", "items": STRING} for n in range(50)}})
    assert [len(items) for items in value.values()] == [1] * 8


def test_a_free_form_object_is_empty(answer):
    assert answer({"type": "object"}) == {}


def test_changing_an_answer_does_not_change_the_next(answer):
    answer({"const": {"a": []}})["a"].append(1)
    assert answer({"const": {"a": []}}) == {"a": []}
