"""The outputs that are plain text: the terminal, Markdown and exchanges."""

from io import BytesIO, TextIOWrapper

import pytest
from markdown_it import MarkdownIt
from rich.console import Console

from minds_reports.markdown import render_markdown
from minds_reports.terminal import print_summary
from minds_reports.text import printable
from minds_reports.wire import response_of


def test_printable_spells_out_what_could_act_and_keeps_the_rest():
    assert printable("\x1b[2J\0\r\n\x9b\u202e\ud83d") == r"\x1b[2J\x00\r\n\x9b\u202e\ud83d"
    readable = "naïve\u00a0日本語 👩\u200d🔬 a\\b"
    assert printable(readable) == readable


def test_the_terminal_prints_a_curl_line_whole_and_markup_as_text(make, summary):
    curl = "curl " + "-H 'a:  [bold] :smile:' " * 500 + "end"
    failure = make.failure(actual="[/red]", curl=curl)
    lines = summary(make.run(make.result("a.b", "failed", failures=[failure]))).splitlines()
    assert f"    {curl}" in lines
    assert "    actual:   [/red]" in lines


def test_the_terminal_says_what_is_left_to_do(make, summary):
    untested = [make.result(f"a.r{n}", "untested", needs=["accounts.other"]) for n in range(2)]
    known = make.result("a.known", "failed", known="ticket 12")
    text = summary(make.run(known, *untested, leftovers=["chat-1"], generations=3, max_generations=9))
    assert "KNOWN a.known: ticket 12" in text
    assert "UNTESTED 2 rules: add accounts.other to the target file" in text
    assert "1 chat could not be deleted: chat-1" in text
    assert "3 generations of 9 allowed" in text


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


def test_the_terminal_gives_one_line_to_each_cause_after_the_twentieth(poisoned, summary):
    text = summary(poisoned("x", rules=30))
    assert (text.count("FAILED"), text.count("expected:")) == (30, 20)
