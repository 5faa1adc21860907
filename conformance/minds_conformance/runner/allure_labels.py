"""The pytest plugin that gives allure-pytest each test's rule and its redacted exchanges."""

from collections.abc import Generator

import allure
import pytest

from minds_conformance.runner.marks import marks_of
from minds_conformance.runner.recorder import OBSERVATIONS
from minds_openapi.catalogue import catalogue
from minds_reports.exchanges import transcript

_SEVERITIES = {"MUST": allure.severity_level.CRITICAL, "SHOULD": allure.severity_level.MINOR}


@pytest.hookimpl(wrapper=True, trylast=True)
def pytest_runtest_teardown(item: pytest.Item) -> Generator[None, None, None]:
    """At teardown, since a test that was skipped gets that far too."""
    if marks := marks_of(item):
        rule = catalogue()[marks.rule]
        title = f"{rule.id}: {rule.says}"
        allure.dynamic.title(f"{title} [{marks.case}]" if marks.case else title)
        allure.dynamic.severity(_SEVERITIES[rule.level])
        allure.dynamic.feature(rule.area)
        allure.dynamic.tag(rule.level)
    if OBSERVATIONS in item.stash:
        for observation in item.stash[OBSERVATIONS].of_rules:
            at_fault = [exchange for failure in observation.failures for exchange in failure.exchanges]
            for exchange in (*observation.exchanges, *at_fault):
                name = f"{observation.rule}: {exchange.method} {exchange.url}"
                allure.attach(transcript([exchange]), name, allure.attachment_type.TEXT)
    yield
