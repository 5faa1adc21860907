import json
from pathlib import Path

import pytest

from minds_reports.folder import UnreadableRun, clear_reports, read_run, write_reports

STORED = Path(__file__).with_name("format-1.json")


def names_in(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def test_a_stored_format_1_run_keeps_opening(tmp_path):
    run = read_run(STORED)
    assert (run.verdict, run.exit_code) == ("nonconformant", 1)
    assert run.requirements[0].failures[0].exchanges[-1].status == 200
    write_reports(run, tmp_path / "new" / "folder")
    assert read_run(tmp_path / "new" / "folder") == run


def test_writing_replaces_an_earlier_run_and_clearing_spares_foreign_files(make, tmp_path):
    foreign = ["allure-results/0a1b-attachment.txt", "allure-results/0a1b-result.json", "notes.txt"]
    (tmp_path / "allure-results").mkdir()
    for name in foreign:
        (tmp_path / name).write_text("mine")

    write_reports(read_run(STORED), tmp_path)
    write_reports(make.run(make.result("a.b")), tmp_path)
    ours = [name for name in names_in(tmp_path) if name not in foreign]
    assert ours[0].endswith("-result.json")
    assert ours[1:] == ["badge.svg", "junit.xml", "report.html", "run.json", "summary.md"]

    clear_reports(tmp_path)
    assert names_in(tmp_path) == foreign


def test_clearing_leaves_nothing_and_creates_nothing(tmp_path):
    clear_reports(tmp_path / "missing")
    write_reports(read_run(STORED), tmp_path)
    clear_reports(tmp_path)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_windows_with_unknown_fields_opens(tmp_path, encoding):
    document = json.loads(STORED.read_bytes()) | {"later": 1}
    document["requirements"][0]["later"] = 1
    (tmp_path / "run.json").write_text(json.dumps(document, indent=1), encoding, newline="\r\n")
    assert read_run(tmp_path) == read_run(STORED)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "cannot be read: No such file"),
        (b"", "is not JSON"),
        (b"\xe9\xe9\xe9", "is not JSON"),
        pytest.param(b"[" * 100_000, "is not JSON", id="deep"),
        (b"[]", "no `format`"),
        (b'{"format": 3, "target": []}', "format 3, newer than 2"),
        (b'{"format": 1}', "missing required field `target`"),
        (b'{"format": 1, "verdict": "a\\nb"}', "$.verdict"),
    ],
)
def test_an_unreadable_run_names_the_file_and_the_cause(tmp_path, content, cause):
    if content is not None:
        (tmp_path / "run.json").write_bytes(content)
    with pytest.raises(UnreadableRun) as caught:
        read_run(tmp_path)
    [line] = str(caught.value).splitlines()
    assert line.startswith(str(tmp_path / "run.json"))
    assert cause in line


def test_allure_results_carry_the_sentence_area_severity_and_exchanges(tmp_path):
    run = read_run(STORED)
    write_reports(run, tmp_path)
    folder = tmp_path / "allure-results"
    results = [json.loads(path.read_bytes()) for path in folder.glob("*-result.json")]
    [result] = [each for each in results if each["fullName"] == "chats.delete.no-body"]
    labels = {label["name"]: label["value"] for label in result["labels"]}
    assert (result["name"], result["status"]) == (run.requirements[0].sentence, "failed")
    assert (labels["suite"], labels["severity"]) == ("Deleting a chat", "critical")
    exchanges, curl = ((folder / each["source"]).read_text() for each in result["steps"][0]["attachments"])
    assert "<<< HTTP 200" in exchanges
    assert curl == run.requirements[0].failures[0].curl
