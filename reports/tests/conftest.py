"""Builders of runs."""

from io import StringIO
from uuid import NAMESPACE_URL, uuid5

import pytest
from rich.console import Console

from minds_reports.model import Exchange, Failure, Finding, Fuzzing, Result, Run, Unobservable
from minds_reports.terminal import print_summary
from minds_reports.verdict import judge


class Make:
    @staticmethod
    def id(seed):
        return str(uuid5(NAMESPACE_URL, str(seed)))

    @staticmethod
    def exchange(status=200, path="/chats", **fields):
        defaults = {"method": "POST", "url": f"https://api.example/api/v1{path}", "response_body": "{}"}
        return Exchange(status=status, **defaults | fields)

    @staticmethod
    def failure(expected="status 204", actual="status 200", **fields):
        return Failure(expected=expected, actual=actual, **fields)

    @staticmethod
    def result(id, outcome="passed", **fields):
        defaults = {
            "level": "MUST",
            "sentence": f"The rule {id} holds.",
            "basis": "guide",
            "section": "Chats",
            "area": id.partition(".")[0],
            "failures": [Make.failure(actual=f"not {id}")] if outcome == "failed" else [],
        }
        return Result(id=id, outcome=outcome, **defaults | fields)

    @staticmethod
    def finding(id="fuzz.createChat.server-error", **fields):
        defaults = {
            "level": "MUST",
            "sentence": "No request causes a server error.",
            "operation": "createChat",
            "failure": Make.failure("no 5xx", "status 500"),
        }
        return Finding(id=id, **defaults | fields)

    @staticmethod
    def run(*results, **fields):
        defaults = {"target": "https://api.example", "started_at": "2027-01-02T03:04:05Z"}
        return judge(Run(requirements=list(results), **defaults | fields))


@pytest.fixture(scope="session")
def make():
    return Make


@pytest.fixture(scope="session")
def summary():
    def printed(run):
        console = Console(file=StringIO(), width=60, force_terminal=False)
        print_summary(run, console)
        return console.file.getvalue()

    return printed


@pytest.fixture(scope="session")
def poisoned():
    """Builds a run of every kind of content, with the same text in each of its free fields."""

    def build(text, rules=1, failures=1):
        def exchanges(number):
            both = {"request_headers": [(text, text)], "response_headers": [(text, text)]}
            bodies = {"request_body": text, "response_body": text}
            return [Exchange(method=text, url=text, status=200, **both, **bodies) for _ in range(number)]

        def failure(n):
            actual = f"{n}{text}"
            return Failure(
                expected=text, actual=actual, case=text, during=text, curl=f"{text}$KEY", exchanges=exchanges(4)
            )

        def result(id, outcome, **fields):
            return Result(id=f"{id}{text}", outcome=outcome, reason=text, **rule, **fields)

        rule = dict.fromkeys(("sentence", "basis", "section", "area"), text)
        rule |= {"level": "MUST", "operations": [text]}
        finding = Finding(id=text, level="MUST", sentence=text, operation=text, failure=failure(0))
        return Make.run(
            *(result(n, "failed", failures=[failure(n) for _ in range(failures)]) for n in range(rules)),
            result("known", "failed", failures=[failure(0)], known=text),
            result("passed", "passed", exchanges=exchanges(1), needs=[text]),
            result("blocked", "blocked", exchanges=exchanges(1)),
            result("lacking", "untested", needs=[text]),
            result("filtered", "untested", left_out=True),
            result("absent", "inapplicable"),
            unobservable=[Unobservable(id=f"unseen{text}", reason=text, **rule)],
            fuzzing=Fuzzing(cases={text: 1}, findings=[finding], problem=text),
            **dict.fromkeys(("target", "name", "command", "started_at", "problem", "profile"), text),
            **dict.fromkeys(("fuzz_command", "target_file", "init_command", "init_run_command"), text),
            **{field: {text: text} for field in ("versions", "fixture_examples")},
            **{field: [text] for field in ("stale_baseline", "leftovers", "crashes")},
            variables={"KEY": text},
        )

    return build
