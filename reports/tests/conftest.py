"""Builders of runs, shared by the tests as the `make` fixture."""

from uuid import NAMESPACE_URL, uuid5

import pytest

from minds_reports.model import Exchange, Failure, Finding, Result, Run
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
