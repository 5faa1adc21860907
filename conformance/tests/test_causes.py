"""Under the whole suite, one bug reads as one cause and six as six. benchmarks/causes.py has the full measure."""

import pytest

from harness_support import chain
from harness_support.tampering import COMPLETE, CREATE, DELETE, SEND
from minds_reports.overview import Overview
from mutants.slips import answers, as_owner, has, header, ignores, overlooks, refuses, sets

WIDE_BUGS = {
    "a wrong status for every refusal": (answers(422, 400), "422 in place of 400"),
    "a missing field": (sets("content", ...), "The field `content`"),
}


@pytest.mark.parametrize("bug", WIDE_BUGS)
def test_one_bug_that_breaks_many_rules_is_one_cause(stage, bug):
    tamper, title = WIDE_BUGS[bug]
    [cause] = Overview(stage.serve(tamper).run("--seed", 1)).causes
    assert len(cause.broken) > 3
    assert title in cause.title
    assert not cause.lead.rule.on_every_response


def test_six_bugs_are_six_causes_and_the_most_harmful_leads(stage):
    bugs = {
        "cache.private": header("cache-control", "public", SEND),
        "chats.create.description": ignores("description", CREATE),
        "chats.delete.foreign": as_owner(lambda request: request.key == stage.world.accounts["other"].api_key, DELETE),
        "completion.languages": refuses(has('"language": "ko"'), COMPLETE),
        "rate.retry-after": header("retry-after", None),
        "tools.unique-names": overlooks("unique", COMPLETE),
    }
    causes = Overview(stage.serve(chain(*bugs.values())).run("--seed", 1)).causes
    planted = [sorted(bugs.keys() & set(cause.rule_ids)) for cause in causes]
    assert sorted(planted) == [[rule] for rule in bugs]
    assert planted[0] == ["chats.delete.foreign"]
