"""The verifiers' own logic."""

import pytest

from minds_conformance.checks.reading import contains
from minds_conformance.checks.schemas import misfits, success_schema, validator_for


@pytest.mark.parametrize(
    ("said", "wanted"),
    [
        ("It is qx\u20114471.", "QX-4471"),
        ("It is 4,471 or so.", "4471"),
        ("It is 4\u202f471.", "4471"),
        ("It is **Blue**fin.", "Bluefin"),
        ("It is `R\\&D`.", "R&D"),
        ("It is Zoe\u0308.", "Zoë"),
        ("It is ＢＬＵＥＦＩＮ.", "Bluefin"),
        ("It is O’Neill\nHall.", "O'Neill Hall"),
    ],
)
def test_text_is_compared_as_a_reader_would(said, wanted):
    assert contains(said, wanted)


@pytest.mark.parametrize(
    ("said", "wanted"), [("Zo?", "Zoë"), ("R&amp;D", "R&D"), ("44.71", "4471"), ("Blue", "Bluefin")]
)
def test_garbled_text_is_told_apart(said, wanted):
    assert not contains(said, wanted)


def test_every_misfit_is_named_with_its_path_and_the_items_of_an_array_count_once():
    body = {"data": {"id": 7, "createdAt": "yesterday", "description": None, "minds": [{"id": "a"}, {"id": "b"}]}}
    assert sorted(misfits(success_schema("createChat", 201, "guide"), body)) == [
        "$.data.createdAt: \"yesterday\" is not a 'date-time'",
        "$.data.id: 7 is not of type 'string'",
        "$.data.minds[]: 'name' is a required property",
        "$.data: 'name' is a required property",
    ]


def test_a_body_that_fits_no_branch_is_held_to_the_closest():
    branches = [{"required": ["outputData"]}, {"required": ["content", "messageId", "role"]}]
    assert misfits(validator_for({"anyOf": branches}), {"content": "A long story."}) == [
        "$: 'messageId' is a required property",
        "$: 'role' is a required property",
    ]
