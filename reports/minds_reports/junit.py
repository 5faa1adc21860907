"""JUnit XML: a suite for each area, a test case for each rule."""

from collections import Counter
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from minds_reports.grouping import group_by
from minds_reports.model import Run
from minds_reports.testcases import TestCase, as_test_cases, run_facts

_ELEMENTS = {"failed": "failure", "broken": "error", "skipped": "skipped"}


def render_junit(run: Run) -> str:
    cases = as_test_cases(run)
    root = Element("testsuites", _counts(cases), name="minds-conformance", time=f"{run.seconds:.3f}")
    for area, members in group_by(cases, lambda case: case.area).items():
        root.append(_suite(run, area, members))
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _suite(run: Run, area: str, cases: list[TestCase]) -> Element:
    suite = Element("testsuite", _counts(cases), name=area)
    suite.set("skipped", str(sum(case.status == "skipped" for case in cases)))
    suite.set("time", f"{sum(case.seconds for case in cases):.3f}")
    if run.start:
        suite.set("timestamp", run.start.strftime("%Y-%m-%dT%H:%M:%S"))
    properties = SubElement(suite, "properties")
    for name, value in run_facts(run).items():
        SubElement(properties, "property", name=name, value=value)
    suite.extend(map(_test_case, cases))
    return suite


def _counts(cases: list[TestCase]) -> dict[str, str]:
    statuses = Counter(case.status for case in cases)
    return {"tests": str(len(cases)), "failures": str(statuses["failed"]), "errors": str(statuses["broken"])}


def _test_case(case: TestCase) -> Element:
    element = Element("testcase", name=case.id, classname=f"minds-conformance.{case.area}", time=f"{case.seconds:.3f}")
    if case.status != "passed":
        # GitLab shows the text and not the message, so the text is never left empty.
        SubElement(element, _ELEMENTS[case.status], message=case.message).text = case.details or case.message
    return element
