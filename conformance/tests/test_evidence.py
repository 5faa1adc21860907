"""What a failure shows: no secret, hostile text as text, and a curl line that works."""

import base64
import json
import os
import re
import subprocess
from urllib.parse import quote
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness_support import after, outcomes
from harness_support.tampering import CREATE
from minds_conformance.evidence.redaction import Redactor
from minds_conformance.settings import settings_for
from minds_conformance.target import Account, Accounts, Minds, Target
from mutants import MUTANTS
from mutants.slips import ADA, has, refuses, sets

CANARY = "minds_canary/7Hq+2xVb9LmTz4"


def everything_written(stage):
    return "\n".join(path.read_text() for path in stage.out.rglob("*") if path.is_file())


def test_no_secret_reaches_any_output(stage, gate_process):
    def echo(request, response):
        seen = " ".join(request.headers.get(name, "") for name in ("authorization", "x-gateway"))
        response.headers["x-echo"] = seen.replace("Token ", "")
        if response.body:
            # At every offset, so that one copy straddles each place where text is cut.
            response.body.update(statusCode=seen, statusMessage=(seen + ".") * 90, content=seen)

    stage.change_account("owner", api_key=CANARY)
    stage.serve(after(echo))
    stage.target["accounts"]["owner"] = {"api_key_env": "THE_KEY"}
    stage.target["base_url"] = stage.url.replace("//", "//me:canary-password@")
    summary = stage.folder / "job-summary.md"
    env = {"THE_KEY": CANARY + "\n", "GITHUB_STEP_SUMMARY": str(summary)}
    process = gate_process("--header", "X-Gateway: Token canary-header", env=env)
    shown = process.communicate()[0] + everything_written(stage) + summary.read_text()
    assert process.returncode == 1
    assert "$THE_KEY" in shown
    assert not re.search("(?i:canary|7Hq)|minds_other_key", shown)


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(st.text(st.characters(min_codepoint=33, max_codepoint=126), min_size=16), st.text(max_size=9))
def test_a_key_is_redacted_however_it_is_echoed(key, around):
    redact = Redactor(settings_for(Target("http://localhost", Accounts(Account(api_key=key)), Minds(ADA))))
    raw = key.encode()
    echoes = [
        key,
        key[:-2],
        json.dumps(key)[1:-1],
        quote(key, safe=""),
        "".join(f"\\u{ord(character):04X}" for character in key),
        *(base64.b64encode(prefix + raw + b"tail").decode()[4:-8] for prefix in (b"abc", b"ab", b"a")),
    ]
    for echo in echoes:
        assert echo not in redact(around + echo + around)


def test_the_token_of_a_signed_url_is_a_secret(stage, capsys):
    token = "eyJhbGciOiJIUzI1NiJ9.c2lnbmVk"
    stage.target["uploads"]["signed"]["url"] = f"https://files.invalid/object/sign/chat/notes.txt?token={token}"
    stage.serve(refuses(has(token), status=403))
    assert "attachments.read" in outcomes(stage.run("--only", "attachments.read"), "failed")
    shown = everything_written(stage) + capsys.readouterr().out
    assert (token in shown, "$MINDS_SIGNED_UPLOAD_TOKEN" in shown) == (False, True)


def test_hostile_text_is_an_ordinary_failure(stage, capsys):
    hostile = "</script><b id=x>\x1b[31m[bold]`|\ud83d\x00\x12"
    run = stage.serve(sets("data.name", hostile, CREATE)).run("--only", "chats.create")
    assert "chats.create.name" in outcomes(run, "failed")
    shown = capsys.readouterr().out
    assert "[bold]" in shown
    assert "\x1b" not in shown
    assert "<b id=x>" not in (stage.out / "report.html").read_text()
    assert ElementTree.parse(stage.out / "junit.xml").find(".//failure") is not None
    assert all(json.loads(path.read_text()) for path in stage.out.glob("allure-results/*-result.json"))


@pytest.mark.parametrize(
    ("rule", "bug", "shows"),
    [
        ("size.over-limit", "counts characters", "HTTP/1.1 200"),
        ("size.over-limit", "trusts Content-Length", "HTTP/1.1 200"),
        ("size.at-limit", ">= for >", "HTTP/1.1 413"),
        ("chats.create.name", "escaped for HTML", "&amp; Sons'"),
        ("chats.delete.foreign", "404", "HTTP/1.1 404"),
        ("auth.unknown", "keys are compared without case", "HTTP/1.1 201"),
        ("messages.invalid-not-stored", "stored before it is validated", "The name of my sailboat is"),
        ("knowledge.no-history", "sees the history", "The name of my sailboat is"),
    ],
)
def test_a_curl_line_reproduces_its_failure(stage, program, monkeypatch, rule, bug, shows):
    program("curl")
    (mutant,) = (each for each in MUTANTS if (each.rule, each.bug) == (rule, bug))
    run = stage.serve(mutant.tamper, model=mutant.model).run("--only", rule)
    (failure, *_) = next(result for result in run.requirements if result.id == rule).failures
    keys = {
        name: stage.target["accounts"][role]["api_key"]
        for name, role in (("MINDS_API_KEY", "owner"), ("MINDS_OTHER_KEY", "other"))
    }
    shell = subprocess.run(["sh", "-c", failure.curl], env={**os.environ, **keys}, capture_output=True, text=True)
    assert shows in shell.stdout, shell.stderr
    assert len(failure.curl) < 2000
    assert stage.log[-1][1].status == failure.exchanges[-1].status
