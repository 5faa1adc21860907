"""JUnit XML: a suite for each area, a test case for each rule."""

from collections import Counter
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from minds_reports.cases import Case, cases_of, start_of
from minds_reports.causes import group_by
from minds_reports.model import Run
from minds_reports.text import brief

_ELEMENTS = {"failed": "failure", "broken": "error", "skipped": "skipped"}


def render_junit(run: Run) -> str:
    cases = cases_of(run)
    root = Element("testsuites", _counts(cases), name="minds-conformance", time=f"{run.seconds:.3f}")
    start = start_of(run)
    for area, members in group_by(cases, lambda case: case.area).items():
        suite = SubElement(root, "testsuite", _counts(members), name=area)
        suite.set("skipped", str(sum(case.status == "skipped" for case in members)))
        suite.set("time", f"{sum(case.seconds for case in members):.3f}")
        if start:
            suite.set("timestamp", start.strftime("%Y-%m-%dT%H:%M:%S"))
        properties = SubElement(suite, "properties")
        for name, value in {"target": run.target, "verdict": run.verdict, "seed": str(run.seed)}.items():
            SubElement(properties, "property", name=name, value=brief(value))
        suite.extend(map(_test_case, members))
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _counts(cases: list[Case]) -> dict[str, str]:
    statuses = Counter(case.status for case in cases)
    return {"tests": str(len(cases)), "failures": str(statuses["failed"]), "errors": str(statuses["broken"])}


def _test_case(case: Case) -> Element:
    element = Element("testcase", name=case.id, classname=f"minds-conformance.{case.area}", time=f"{case.seconds:.3f}")
    if case.status != "passed":
        # GitLab shows the text and not the message, so the text is never left empty.
        SubElement(element, _ELEMENTS[case.status], message=case.message).text = case.details or case.message
    return element
