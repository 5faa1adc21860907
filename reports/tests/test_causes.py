"""Grouping and ranking, on made-up runs. conformance/tests/test_causes.py does the same on real ones."""

import json

import pytest

from minds_reports.markdown import render_markdown
from minds_reports.overview import Overview
from minds_reports.pages.report import first_tasks, render_report

SHAPE = "the spec's body for createChat"


@pytest.fixture
def failing(make):
    def build(id, expected, actual, status=200, path="/chats", sent=None, **fields):
        exchange = make.exchange(status, path, request_body=json.dumps(sent or {}))
        failure = make.failure(expected, actual, exchanges=[exchange], curl="curl -i example")
        return make.result(id, "failed", failures=[failure], **fields)

    return build


@pytest.fixture
def among_passed(make):
    """A run in which these failed, and a hundred others passed with ordinary requests."""
    ordinary = [make.exchange(200, path, request_body='{"content": "Hi."}') for path in ("/chats", "/minds")]
    passed = [make.result(f"fine{n % 10}.r{n}", exchanges=ordinary) for n in range(100)]
    return lambda *failed: make.run(*failed, *passed)


def grouped(run):
    return [cause.rule_ids for cause in Overview(run).causes]


def test_one_error_that_breaks_forty_rules_reads_as_one_cause_whatever_its_wording(make, failing, summary):
    results = []
    for n in range(50):
        path = f"/chats/{make.id(n)}/messages"
        if n < 40:
            results.append(failing(f"a{n}.rule", "status 200", f"status 500 ({'ugh ' * n})", 500, path))
        else:
            blocked = {"reason": f"{n} failed", "set_up_failed": True, "exchanges": [make.exchange(500, path)]}
            results.append(make.result(f"a{n}.rule", "blocked", **blocked))
    run = make.run(*results)

    [cause] = Overview(run).causes
    assert cause.title == "`POST /api/v1/chats/{id}/messages` answers 500 where it should not."
    assert "breaks 40 rules and blocks 10" in render_report(run)
    assert summary(run).count("curl -i") == render_markdown(run).count("curl -i") == 1
    assert summary(run).count("BLOCKED") == 1


def test_a_missing_header_is_one_cause_at_every_endpoint(make, failing):
    run = make.run(
        failing("a.one", "Cache-Control", "absent", 201, "/chats", on_every_response=True),
        failing("b.two", "Cache-Control", "absent", 404, "/minds", on_every_response=True),
    )
    assert grouped(run) == [["a.one", "b.two"]]


def test_errors_with_the_right_status_and_no_details_are_one_cause(failing, among_passed):
    run = among_passed(
        failing("a.one", 'data.errorType: "unsupported"', "nothing", 409),
        failing("b.two", "THE_ERROR_CODE", "status 400 (Refused)", 400, "/minds"),
    )
    assert grouped(run) == [["a.one", "b.two"]]


def test_a_rule_that_watches_every_response_does_not_lead(make, failing):
    missing = "$.data: 'id' is a required property"
    run = make.run(
        failing("responses.shape", SHAPE, missing, on_every_response=True),
        failing("chats.created", SHAPE, missing),
        failing("chats.wording", SHAPE, missing, level="SHOULD"),
    )
    assert grouped(run) == [["chats.created", "responses.shape", "chats.wording"]]


def test_a_crash_does_not_tie_other_bugs_together(make, failing):
    def watcher(id, expected):
        result = failing(id, expected, "absent", on_every_response=True)
        result.failures += failing(id, expected, "absent", 500).failures
        return result

    crash = failing("a.crash", "status 400", "status 500", 500)
    run = make.run(crash, watcher("b.cache", "Cache-Control"), watcher("c.rate", "RateLimit-Limit"))
    assert grouped(run) == [["a.crash", "b.cache", "c.rate"], ["b.cache"], ["c.rate"]]


def test_one_area_does_not_join_a_grave_bug_with_a_slight_one(failing, among_passed):
    run = among_passed(
        failing("a.role", "status 400", "status 200", area="Messages", harm="validation"),
        failing("b.owner-only", "status 403", "status 200", area="Messages", harm="access"),
    )
    assert grouped(run) == [["b.owner-only"], ["a.role"]]


def test_a_chat_that_is_gone_is_lost_data_and_leads_its_cause(make, failing):
    run = make.run(
        failing("a.chat-id", "status 400", "status 404", 404, harm="detail"),
        failing("b.survives", "status 200", "status 404", 404, harm="loss"),
    )
    [cause] = Overview(run).causes
    assert (cause.lead.rule.id, cause.harm) == ("b.survives", "loss")


def test_a_rule_that_watches_every_response_can_have_two_causes(make, failing):
    watcher = failing("responses.shape", SHAPE, "$.data: 'id' is a required property", on_every_response=True)
    watcher.failures += failing("x", "status 204", "status 200", path="/chats/1/messages").failures
    run = make.run(watcher)
    assert grouped(run) == [["responses.shape"], ["responses.shape"]]
    assert render_report(run).count('id="responses.shape"') == 1


@pytest.mark.parametrize(("sent", "causes"), [({"role": "system"}, 1), ({"content": "Hi."}, 2)])
def test_only_a_rare_request_joins_failures_that_look_different(failing, among_passed, sent, causes):
    run = among_passed(
        failing("notes.receipt", "a receipt", "an answer", sent=sent),
        failing("size.over-limit", "status 413", "status 200", sent=sent),
    )
    assert len(grouped(run)) == causes


@pytest.mark.parametrize(
    ("one", "two"),
    [
        (("Cache-Control", "absent"), ("Retry-After", "absent")),
        (("status 200", "status 500", 500), ("status 200", "status 502", 502)),
        (("status 400", "status 200"), ("status 400", "status 200")),
        (("status 400", "status 200"), ("status 401", "status 200")),
        (("status 400", "status 200"), ("status 200", "status 400", 400)),
    ],
)
def test_different_bugs_stay_apart(failing, among_passed, one, two):
    assert len(grouped(among_passed(failing("a.one", *one), failing("b.two", *two)))) == 2


def test_causes_are_ranked_by_level_then_harm_then_reach(make, failing):
    run = make.run(
        failing("warning.access", "x", "y", level="SHOULD", harm="access"),
        failing("detail.one", "one", "y", harm="detail"),
        failing("wide.a", "Cache-Control", "absent", harm="detail", on_every_response=True),
        failing("wide.b", "Cache-Control", "absent", harm="detail", on_every_response=True),
        failing("still.refused", "status 403", "status 404", 404, harm="access"),
        failing("lost.data", "two", "y", harm="loss"),
        failing("let.in", "status 403", "status 204", 204, harm="access"),
        failing("known.access", "three", "y", harm="access", known="ticket"),
    )
    leads = [rules[0] for rules in grouped(run)]
    assert leads == ["let.in", "lost.data", "wide.a", "detail.one", "still.refused", "warning.access"]


@pytest.mark.parametrize(
    ("outcome", "heading"),
    [("failed", "Fix first"), ("blocked", "Unblock"), ("untested", "To test more"), ("passed", "Worth fixing")],
)
def test_the_first_screen_starts_with_what_decides_the_verdict(make, outcome, heading):
    run = make.run(make.result("a.should", "failed", level="SHOULD"), make.result("a.must", outcome, needs=["x"]))
    assert first_tasks(Overview(run)).heading.startswith(heading)
