from pathlib import Path

import pytest
from playwright.sync_api import expect

from minds_reports.folder import read_run
from minds_reports.pages.matrix import render_matrix
from minds_reports.pages.report import render_report

RUN = read_run(Path(__file__).with_name("format-1.json"))
FAILED, PASSED = "chats.delete.no-body", "auth.missing"
HOSTILE = "\"'></pre></title></script><b id=x onclick=1><img src=x.png><script>document.title='x'</script>"


@pytest.fixture
def visit(browser, tmp_path):
    """Opens HTML from a file. The test fails if the page asks for anything else or logs an error."""
    contexts, events = [], []

    def open_page(html, fragment="", **options):
        path = tmp_path / "page.html"
        path.write_bytes(html.encode())
        contexts.append(browser.new_context(offline=True, **options))
        page = contexts[-1].new_page()
        page.on("request", lambda request: request.url.startswith(path.as_uri()) or events.append(request.url))
        page.on("console", lambda message: events.append(message.text))
        page.on("pageerror", lambda error: events.append(error.message))
        page.goto(path.as_uri() + fragment)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert events == []


def rule(page, id):
    return page.locator(f'[id="{id}"]')


def shown(page):
    return page.locator(".rule:visible").evaluate_all("rules => rules.map(rule => rule.id)")


def test_filters_combine_and_clear(visit):
    page = visit(render_report(RUN))
    at_first = shown(page)
    page.get_by_role("button", name="Failed").click()
    assert shown(page) == [FAILED, "fuzz.createChat.server-error", "caching.no-store"]
    page.get_by_label("Level").select_option("SHOULD")
    assert shown(page) == ["caching.no-store"]
    page.get_by_role("button", name="Clear filters").click()
    assert shown(page) == at_first
    page.locator(".areas").get_by_text("Authentication").click()
    assert shown(page) == [PASSED]


def test_search_by_keyboard(visit):
    page = visit(render_report(RUN))
    page.keyboard.press("/")
    page.keyboard.type("KEY without")
    assert shown(page) == [PASSED]
    page.keyboard.type(" nothing")
    expect(page.get_by_role("status")).to_have_text("0 of 7 rules match.")
    page.keyboard.press("Escape")
    assert FAILED in shown(page)


def test_a_link_opens_its_rule_even_when_folded_or_filtered_away(visit):
    page = visit(render_report(RUN), f"#{PASSED}")
    expect(rule(page, PASSED).locator(".body")).to_be_in_viewport()
    page.get_by_role("button", name="Passed").click()
    page.locator(".next a").first.click()
    expect(rule(page, FAILED).locator(".contrast")).to_be_in_viewport()
    rule(page, FAILED).get_by_text("Link to this rule").click()
    assert page.url.endswith(f"#{FAILED}")


@pytest.mark.parametrize("clipboard_api", [True, False])
def test_copying_a_curl_line_and_the_rerun_command(visit, clipboard_api):
    page = visit(render_report(RUN), permissions=["clipboard-read", "clipboard-write"])
    if not clipboard_api:
        page.evaluate("navigator.clipboard.writeText = undefined")
    lines = {".curl": RUN.requirements[0].failures[0].curl, ".rerun": f"{RUN.command} --only {FAILED}"}
    for kind, line in lines.items():
        button = rule(page, FAILED).locator(f"{kind} button")
        button.click()
        expect(button).to_have_text("Copied")
        assert page.evaluate("navigator.clipboard.readText()") == line


def test_hostile_text_stays_text(visit, poisoned):
    run = poisoned(HOSTILE)
    page = visit(render_report(run))
    assert page.locator(".curl pre").first.text_content() == f"{HOSTILE}$KEY"
    for each in (page, visit(render_matrix([run, RUN]))):
        assert each.locator("#x, img, [onclick]").count() == 0
        assert each.title().endswith("conformance")
        assert HOSTILE in each.locator("main").inner_text()


def test_the_page_reads_without_javascript(visit):
    page = visit(render_report(RUN), java_script_enabled=False)
    expect(page.locator("h1")).to_contain_text("Nonconformant")
    expect(rule(page, FAILED).locator(".curl pre")).to_be_visible()
    expect(page.get_by_text("MINDS_OTHER_KEY")).to_be_visible()
    expect(page.locator("button:visible, input:visible")).to_have_count(0)
    page.locator("#passed summary").first.click()
    expect(rule(page, PASSED)).to_be_visible()


def test_nothing_sticks_out_of_a_phone(visit, poisoned):
    for html in (render_report(RUN), render_report(poisoned("W" * 300)), render_matrix([RUN] * 6)):
        page = visit(html, viewport={"width": 340, "height": 700})
        assert page.evaluate("document.documentElement.scrollWidth") == 340


def test_the_theme_follows_the_system_until_it_is_switched(visit):
    page = visit(render_report(RUN), color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(14, 17, 22)")
    page.get_by_role("button", name="Theme").click()
    expect(page.locator("body")).to_have_css("background-color", "rgb(246, 247, 249)")


def test_the_matrix_puts_failures_first_and_tells_two_ways_to_fail_apart(visit, make):
    def failing(id, status, **fields):
        return make.result(id, "failed", failures=[make.failure(exchanges=[make.exchange(status)])], **fields)

    one = make.run(make.result("a.fine"), make.result("a.keyed"), failing("a.same", 200), failing("a.other", 200))
    two = make.run(
        make.result("a.fine"),
        make.result("a.keyed", "untested"),
        failing("a.same", 200, known="ticket"),
        failing("a.other", 404),
        stale_baseline=["a.fine passes now"],
    )
    page = visit(render_matrix([one, two]), java_script_enabled=False)
    rows = page.locator("tbody tr").evaluate_all("rows => rows.map(row => [row.closest('section').id, row.id])")
    assert rows == [["different", "a.other"], ["failing", "a.same"], ["stale", "a.fine"], ["partly", "a.keyed"]]
    assert page.locator("td .tag").all_inner_texts() == ["new", "known", "stale"]


@pytest.mark.parametrize("path", ["/api/v1/chats/", "DELETE /api/v1/chats/{chatId}", "/chats/" + "7" * 32])
def test_a_search_finds_a_path(visit, path):
    page = visit(render_report(RUN))
    page.get_by_label("Search").fill(path)
    assert FAILED in shown(page)
    assert "fuzz.createChat.server-error" not in shown(page)


def test_back_after_a_search_applies_the_filter_that_it_shows(visit):
    page = visit(render_report(RUN))
    page.get_by_label("Search").fill("key without")
    page.goto("about:blank")
    page.go_back()
    expect(page.get_by_label("Search")).to_have_value("key without")
    expect(page.locator(".rule:visible")).to_have_count(1)


def test_a_reload_keeps_the_linked_rule_on_screen(visit, make):
    page = visit(render_report(make.run(*(make.result(f"a{n // 20}.r{n}") for n in range(200)))))
    for fold in page.locator("#passed .more > summary").all():
        fold.click()
    rule(page, "a4.r85").locator("summary").click()
    rule(page, "a4.r85").get_by_text("Link to this rule").click()
    page.reload()
    page.wait_for_timeout(200)  # for the browser to restore a position, if it is going to
    expect(rule(page, "a4.r85").locator(".body")).to_be_in_viewport()


def test_printing_opens_every_cause_and_closes_it_again(visit, make):
    page = visit(
        render_report(
            make.run(*(make.result(f"a{n}.rule", "failed", failures=[make.failure(f"{n}", "x")]) for n in range(8)))
        )
    )
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(page.locator(".contrast:visible")).to_have_count(8)
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    expect(page.locator(".contrast:visible")).to_have_count(3)


@pytest.mark.parametrize("text", ['"' * 1_000, "\0😀" * 500], ids=["quotes", "wide"])
def test_the_page_stays_under_2_mb_and_keeps_every_rule(poisoned, text):
    html = render_report(poisoned(text, rules=260))
    assert len(html.encode()) < 2_000_000
    assert html.count('<details class="rule failed"') == 262
    assert 'class="copyable curl"' in html
    assert "are in run.json" in html
