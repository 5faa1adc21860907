"""Target files, and `init`, which writes them."""

import re
import socket

import pytest

from harness_support import Response, before, outcomes
from minds_conformance.cli import main
from minds_conformance.target_file import example_line, fixtures, read_target
from mutants.slips import ADA, OWNER

MINIMAL = f"base_url: {{url}}\naccounts:\n  owner: {{{{api_key: {OWNER}}}}}\nminds:\n  default: {ADA}\n"
FILLINGS = {"<uuid>": "5162bfa7-c453-40a8-9fac-8261a3e07f65", "<number>": "3"}


def refusal(capsys, *arguments):
    assert main(list(map(str, arguments))) == 2
    return capsys.readouterr().err


def filled(line):
    return re.sub(r"<[^<>]*>", lambda found: FILLINGS.get(found[0], "some-text"), line)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: b"\xef\xbb\xbf" + text.replace("\n", "\r\n\r\n").encode(),
        lambda text: text.replace(ADA, ADA.upper()).encode("utf-16"),
        lambda text: f"---\n{text}audiences:\nunsupported:\n".encode(),
    ],
    ids=["BOM, CRLF, blank lines", "UTF-16, upper case", "empty sections"],
)
def test_a_target_file_as_people_save_it(tmp_path, save):
    text = MINIMAL.format(url="http://localhost")
    (tmp_path / "clean.yaml").write_text(text)
    (tmp_path / "saved.yaml").write_bytes(save(text))
    assert read_target(tmp_path / "saved.yaml") == read_target(tmp_path / "clean.yaml")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("minds:", "mind:", "target.yaml, line 5: mind: unknown key; did you mean 'minds'?"),
        ("api_key:", "apikey:", "accounts.owner.apikey: unknown key; did you mean 'api_key'?"),
        (ADA, "ada", "minds.default: expected a UUID"),
        ("api_key:", "api_key_env:", "a literal key goes in api_key"),
        (f"api_key: {OWNER}", "api_key_env: UNSET_KEY", "UNSET_KEY is empty"),
        ("http://", "", "the base URL must look like"),
        ("accounts:", "unsupported: [recal]\naccounts:", "did you mean 'recall'?"),
        ("accounts:", "unsupported: [minds.second]\naccounts:", "minds.second cannot be declared unsupported"),
        (ADA, "00000000-0000-4000-8000-000000000000", "minds.default: is still a placeholder"),
        ("accounts:", "accounts: [", "not valid YAML"),
    ],
)
def test_a_mistake_in_a_target_file_is_named(tmp_path, capsys, old, new, message):
    (tmp_path / "target.yaml").write_text(MINIMAL.format(url="http://localhost").replace(old, new))
    shown = refusal(capsys, "run", "--target", tmp_path / "target.yaml", "--out", tmp_path)
    assert message in shown
    assert OWNER not in shown


def test_there_is_no_default_target_or_key(stage, capsys, monkeypatch):
    monkeypatch.setenv("MINDS_API_KEY", "")
    assert "MINDS_API_KEY is empty" in refusal(
        capsys, "run", "--base-url", stage.url, "--mind-id", ADA, "--out", stage.out
    )
    assert "base URL" in refusal(capsys, "run", "--base-url", "", "--mind-id", ADA, "--out", stage.out)
    with pytest.raises(SystemExit, match="2"):
        main(["run"])
    assert not stage.log


def test_init_writes_a_working_target_file_from_reads(stage, monkeypatch, capsys):
    monkeypatch.setenv("MINDS_API_KEY", OWNER)
    path = stage.folder / "found.yaml"
    assert main(["init", "--base-url", stage.url, "--out", str(path)]) == 0
    assert {request.method for request, _ in stage.log} == {"GET"}
    assert OWNER not in path.read_text()
    target = read_target(path)
    assert all(target[key] for key in ("minds.second", "minds.namesake", "minds.not_ready", "audiences.default"))
    assert main(["run", "--target", str(path), "--out", str(stage.out), "--strict", "--only", "multi,study"]) == 0
    assert "exists" in refusal(capsys, "init", "--base-url", stage.url, "--out", path)


@pytest.mark.parametrize("key", [key for key in fixtures() if key not in ("accounts.owner", "minds.default")])
def test_a_fixtures_line_can_be_pasted_once_its_placeholders_are_filled(tmp_path, capsys, key):
    # A key inside another fixture goes with that fixture's other lines.
    outer = next(each for each in fixtures() if f"{key}.".startswith(f"{each}."))
    keys = [key] if outer == "accounts.owner" else [each for each in fixtures() if f"{each}.".startswith(f"{outer}.")]
    lines = "\n".join(map(example_line, keys))
    path = tmp_path / "target.yaml"
    path.write_text(MINIMAL.format(url="http://localhost") + filled(lines))
    assert read_target(path)[key]
    if filled(lines) != lines:
        path.write_text(MINIMAL.format(url="http://localhost") + lines)
        assert keys[0] in refusal(capsys, "run", "--target", path, "--out", tmp_path)


def test_init_on_a_server_with_the_chat_api_alone(stage, monkeypatch):
    monkeypatch.setenv("MINDS_API_KEY", OWNER)
    stage.serve(before(lambda q: None if q.operation else Response(404, {}, b"Cannot GET")))
    path = stage.folder / "found.yaml"
    assert main(["init", "--base-url", stage.url, "--mind-id", ADA.upper(), "--out", str(path)]) == 0
    assert main(["run", "--target", str(path), "--out", str(stage.out), "--only", "chats.create.name"]) == 0


def test_init_with_a_server_that_is_not_there_yet(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("MINDS_API_KEY", OWNER)
    monkeypatch.setattr("minds_conformance.client.recovery.BACKOFF", ())
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{closed.getsockname()[1]}"
        assert main(["init", "--base-url", url, "--mind-id", ADA, "--out", str(tmp_path / "target.yaml")]) == 0
    assert "unreachable" in capsys.readouterr().out
    assert read_target(tmp_path / "target.yaml").base_url == url


def test_init_without_arguments_writes_a_file_to_fill_in(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["init"]) == 0
    assert "minds.default: expected a UUID" in refusal(capsys, "run", "--target", "target.yaml")


def test_init_writes_nothing_with_a_wrong_key(stage, monkeypatch):
    monkeypatch.setenv("MINDS_API_KEY", "mistyped_key")
    assert main(["init", "--base-url", stage.url, "--out", str(stage.folder / "found.yaml")]) == 3
    assert not (stage.folder / "found.yaml").exists()


def test_rules_about_what_a_server_rightly_lacks_do_not_apply(stage):
    del stage.target["models"]["retired"]
    assert list(outcomes(stage.run("--only", "models.retired"), "inapplicable")) == []
    stage.target["unsupported"] = ["models.retired"]
    run = stage.run("--only", "models.retired,auth.missing", "--require-all")
    assert (run.exit_code, list(outcomes(run, "inapplicable"))) == (0, ["models.retired"])
