import pytest

from minds_reports.advice import advise
from minds_reports.markdown import render_markdown
from minds_reports.overview import Overview
from minds_reports.page import render_page


@pytest.fixture
def failing(make):
    def build(id, expected, actual, status=200, path="/chats", body="{}", **fields):
        exchange = make.exchange(status, path, response_body=body)
        failure = make.failure(expected, actual, exchanges=[exchange], curl="curl -i example")
        return make.result(id, "failed", failures=[failure], **fields)

    return build


def grouped(run):
    return [[fault.item.id for fault in cause.faults] for cause in Overview(run).causes]


def test_one_error_that_breaks_forty_rules_reads_as_one_cause(make, failing, summary):
    results = []
    for n in range(50):
        path = f"/chats/{make.id(n)}/messages"
        body = f'{{"trace": "{make.id(-n)}", "at": "2027-01-02T03:04:{n:02}Z"}}'
        if n < 40:
            results.append(failing(f"a.r{n}", f"status {200 + n}", f"status 500: {body}", 500, path, body))
        else:
            exchanges = [make.exchange(500, path, response_body=body)]
            results.append(make.result(f"a.r{n}", "blocked", reason=f"{path} failed", exchanges=exchanges))
    run = make.run(*results)

    for text in (summary(run), render_markdown(run), render_page(run)):
        assert "One cause breaks 40 rules and blocks 10" in text
    assert summary(run).count("curl -i") == render_markdown(run).count("curl -i") == 1
    assert summary(run).count("BLOCKED") == 1
    assert advise(Overview(run)).steps[0].title == "`POST /api/v1/chats/{id}/messages` answers 500"


def test_a_missing_header_is_one_cause_at_every_endpoint(make, failing):
    run = make.run(
        failing("a.one", "Cache-Control", "absent", 201, "/chats"),
        failing("a.two", "Cache-Control", "absent", 404, "/completions"),
    )
    assert grouped(run) == [["a.one", "a.two"]]


@pytest.mark.parametrize(
    ("one", "two"),
    [
        (("Cache-Control", "absent", 429), ("Retry-After", "absent", 429)),
        (("status 200", "status 500", 500), ("status 200", "status 502", 502)),
        (
            ("status 200", "status 400", 400, "/a", "no tools"),
            ("status 200", "status 400", 400, "/a", "no model"),
        ),
        (("status 400", "status 200", 200, "/chats"), ("status 400", "status 200", 200, "/completions")),
        (("status 400", "status 200"), ("status 401", "status 200")),
    ],
)
def test_different_faults_stay_apart(make, failing, one, two):
    assert grouped(make.run(failing("a.one", *one), failing("a.two", *two))) == [["a.one"], ["a.two"]]


def test_breaches_come_first_and_the_widest_of_them_leads(make, failing):
    run = make.run(
        *(failing(f"should.r{n}", "x", "y", level="SHOULD") for n in range(3)),
        failing("a.alone", "p", "q"),
        failing("a.should", "v", "w", level="SHOULD"),
        failing("a.must", "v", "w"),
        failing("a.known", "v", "w", known="ticket"),
    )
    assert grouped(run) == [["a.must", "a.should"], ["a.alone"], ["should.r0", "should.r1", "should.r2"]]


def test_a_rule_with_several_failures_joins_the_widest_cause(make):
    shared, own = make.failure(actual="shared"), make.failure(actual="own")
    run = make.run(
        make.result("a.one", "failed", failures=[own, shared]),
        make.result("a.two", "failed", failures=[shared]),
    )
    [cause] = Overview(run).causes
    assert (cause.lead, cause.faults[0].unrelated) == (shared, [own])


@pytest.mark.parametrize(
    ("outcome", "heading"),
    [
        ("failed", "Fix first"),
        ("blocked", "Unblock"),
        ("untested", "To test more"),
        ("passed", "Worth fixing"),
    ],
)
def test_advice_starts_with_what_decides_the_verdict(make, outcome, heading):
    run = make.run(make.result("a.should", "failed", level="SHOULD"), make.result("a.must", outcome, needs=["x"]))
    assert advise(Overview(run)).heading.startswith(heading)
