"""The outputs that are plain text: the terminal, Markdown and exchanges."""

from io import BytesIO, TextIOWrapper

import pytest
from markdown_it import MarkdownIt
from rich.console import Console

from minds_reports.exchanges import response_of
from minds_reports.junit import render_junit
from minds_reports.markdown import render_markdown
from minds_reports.pages.matrix import render_matrix
from minds_reports.pages.report import render_report
from minds_reports.terminal import print_summary
from minds_reports.text import printable


def test_printable_spells_out_what_could_act_and_keeps_the_rest():
    assert printable("\x1b[2J\0\r\n\x9b\u202e\ud83d") == r"\x1b[2J\x00\r\n\x9b\u202e\ud83d"
    readable = "naïve\u00a0日本語 👩\u200d🔬 a\\b"
    assert printable(readable) == readable


def test_the_terminal_prints_a_curl_line_whole_and_markup_as_text(make, summary):
    curl = "curl " + "-H 'a:  [bold] :smile:' " * 20 + "$KEY"
    failure = make.failure(actual="[/red]", curl=curl)
    run = make.run(make.result("a.b", "failed", failures=[failure]), variables={"KEY": "a key", "KEY_2": "another"})
    assert f"got [/red]\n    export KEY='<a key>'\n    {curl}\n" in summary(run)


def test_the_terminal_says_what_is_left_to_do(make, summary):
    run = make.run(
        make.result("a.known", "failed", known="ticket 12"),
        *(make.result(f"a.r{n}", "untested", needs=["accounts.other"]) for n in range(2)),
        *(make.result(f"b.r{n}", "untested", reason="left out by --profile free", left_out=True) for n in range(9)),
        make.result("c.retired", "inapplicable"),
        leftovers=["chat-1", "a chat whose creation got a 500"],
        init_command="minds-conformance init --base-url URL",
        network_errors=2,
        repeated_tests=1,
    )
    text = summary(run)
    assert "KNOWN a.known: ticket 12" in text
    assert "UNTESTED 2 rules: the target file lacks accounts.other\n  To write one: minds-conformance init" in text
    assert "UNTESTED 9 rules: left out by --profile free" in text
    assert "INAPPLICABLE 1 rule" in text
    assert "chat-1\n  a chat whose creation got a 500" in text
    for report in (text, render_markdown(run), render_report(run), render_junit(run)):
        assert "2 requests lost or answered by a gateway; 1 test started over" in report


def test_new_known_and_stale_are_told_apart(make, summary):
    old, new = make.failure(actual="as before", known=True), make.failure(actual="something new")
    run = make.run(
        make.result("a.worse", "failed", failures=[old, new]),
        make.result("a.known", "failed", failures=[old], known="ticket 12"),
        make.result("a.fixed"),
        stale_baseline=["a.fixed passes now; remove it from the baseline"],
    )
    [new_block, known_block, stale_block, _] = summary(run).split("\n\n")
    assert new_block.startswith("NEW FAILURE a.worse")
    assert "something new" in new_block
    assert "as before" not in new_block
    assert "KNOWN a.worse, a.known: an older failure, not the new one" in known_block
    assert "a.fixed passes now" in stale_block
    for report in (summary(run), render_markdown(run), render_report(run), render_matrix([run, run])):
        assert "Exit code 1: 1 new failure, 1 known; 1 stale entry in the baseline." in report
    assert 'message="MUST failed: expected status 204; got something new"' in render_junit(run)


def test_a_rule_that_passed_only_some_of_its_tests_says_so(make, summary):
    run = make.run(make.result("a.whole"), make.result("a.part", cases_not_run=["study"]))
    for report in (summary(run), render_markdown(run), render_report(run)):
        assert "1 passed rule only partly checked" in report


def test_a_dropped_connection_is_no_response(make):
    assert response_of(make.exchange(status=0)).start == "no response"


def test_a_rule_with_many_failures_shows_a_few_and_counts_the_rest(make, summary):
    failures = [make.failure(actual=f"$.field{n}: is missing", exchanges=[make.exchange()]) for n in range(9)]
    run = make.run(make.result("a.b", "failed", failures=failures))
    for report in (summary(run), render_markdown(run), render_report(run)):
        assert "POST /api/v1/chats" in report
        assert "$.field2" in report
        assert "and 6 more" in report
    assert "$.field8" in render_report(run)
    assert "and 4 more" in render_junit(run)


def test_a_terminal_that_is_not_utf_8_gets_escapes(poisoned):
    stream = TextIOWrapper(BytesIO(), encoding="ascii")
    print_summary(poisoned("日本"), Console(file=stream))
    assert rb"\u65e5\u672c" in stream.buffer.getvalue()


@pytest.mark.parametrize("ticks", ["", "`", "``", "`a`", "```", "\\`"])
def test_markdown_keeps_hostile_text_as_text(poisoned, ticks):
    def markup(text):
        blocks = MarkdownIt("commonmark").enable("table").parse(render_markdown(poisoned(text)))
        tokens = [token for block in blocks for token in [block, *(block.children or [])]]
        return [token.type for token in tokens if token.type not in ("text", "code_inline")]

    hostile = f"{ticks}<b id=x> ![i](//a) {ticks} **b** | c |\n\n# h\n```\n{ticks}"
    assert markup(hostile) == markup("plain")


def test_markdown_of_a_run_where_everything_fails_fits_a_pull_request_comment(poisoned):
    assert len(render_markdown(poisoned("x" * 1_500, rules=200))) < 65_536


def test_a_body_is_indented_but_not_otherwise_changed(make):
    message = response_of(make.exchange(response_body='{"a":1.50,"a":1e999}'))
    assert (message.body, message.note) == ('{\n  "a": 1.50,\n  "a": 1e999\n}', "")


def test_a_cut_body_says_so(make):
    message = response_of(make.exchange(response_body='{"a":', response_size=9_000))
    assert (message.body, message.note) == ('{"a":', "[cut: the whole body has 9,000 bytes]")


def test_the_terminal_summary_of_a_run_where_everything_fails_fits_two_screens(make, summary):
    def failing(number, level):
        failures = [make.failure(f"{number}" * 600, f"{n}" * 600, curl="curl " * 900) for n in range(5)]
        return make.result(f"a{number}.{level}", "failed", level=level, failures=failures)

    lines = summary(make.run(*(failing(n, "SHOULD" if n < 50 else "MUST") for n in range(100)))).splitlines()
    assert len(lines) < 60
    assert max(map(len, lines)) < 300
    assert lines[0].startswith("FAILED a50.MUST")
    assert "and 85 more causes" in lines
