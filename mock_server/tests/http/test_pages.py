import pytest
import yaml

from minds_mock.control.spec import control_spec
from minds_openapi.spec import full_spec


def test_health_and_the_specs_need_no_key(http, minds):
    assert http.get(f"{minds.base_url}/health").json() == {"status": "ok"}
    assert http.get(f"{minds.base_url}/openapi.json").json() == full_spec().document
    assert yaml.load(http.get(f"{minds.base_url}/openapi.yaml").text, yaml.CSafeLoader) == full_spec().document
    assert http.get(f"{minds.base_url}/_mock/openapi.json").json() == control_spec().document


@pytest.mark.parametrize(
    ("path", "status"),
    [("/api/v1/chats", 405), ("/api/v2/chats", 404), ("/_mock/nothing", 404), ("/docs/assets/%00", 404)],
)
def test_a_wrong_route_gets_the_error_envelope(http, minds, path, status):
    assert http.get(minds.base_url + path).json()["statusCode"] == status


def test_the_viewer_shows_both_apis_keeps_its_key_and_asks_no_other_host(browser, minds):
    outside = []

    def keep_local(route):
        if route.request.url.startswith(minds.base_url):
            return route.continue_()
        outside.append(route.request.url)
        return route.abort()

    with browser.new_page() as page:
        page.route("**/*", keep_local)
        page.goto(minds.base_url)
        page.get_by_text("The owner's key is filled in: minds_your_api_key").wait_for()
        assert page.locator("#api .opblock").count() == len(full_spec().operations)
        page.get_by_role("button", name="Control API").click()
        page.get_by_text("Script replies").wait_for()
        assert page.locator("#control .opblock").count() == len(control_spec().operations)
        page.get_by_role("button", name="Minds API").click()
        page.get_by_text("Identify the key's account").click()
        page.get_by_role("button", name="Try it out").click()
        page.get_by_role("button", name="Execute").click()
        page.get_by_text('"user-1"').wait_for()
    assert outside == []
