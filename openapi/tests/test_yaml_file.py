from typing import Annotated, Any

import pytest
from msgspec import Struct

from minds_openapi.yaml_file import BadFile, Count, Uuid, read_yaml

BOMB = "extra:\n- &a0 [x, x, x, x, x, x, x, x]\n" + "".join(f"- &a{n + 1} [{f'*a{n}, ' * 8}]\n" for n in range(9))


class Settings(Struct):
    name: str = ""
    size: Count = 0
    extra: Any = None


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "file.yaml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_yaml(path, Settings)

    return read


@pytest.mark.parametrize("text", ["no", "007", "1.10", "2026-01-01"])
def test_text_stays_text_whatever_it_looks_like(read, text):
    assert read(f"name: {text}").name == text


def test_quoted_numbers_and_merges_are_read(read):
    assert read("extra: &base {size: '3'}\n<<: *base").size == 3


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("name: a\nname: b", "line 2: name: appears twice"),
        ("size: -1", "line 1: size: Expected `int` >= 0"),
        ("name: {a: b}", "name: expected a single value"),
        ("- a", "the file: expected keys and values"),
        ("extra:\n\ta: b", "line 2: not valid YAML: indent with spaces, not tabs"),
        ("size:\N{NO-BREAK SPACE}1\nname: a", "replace the no-break space"),
        ("name: a\n---\nname: b", "expected a single document in the stream but found another"),
        ("extra: !!int ''", "remove the tag"),
        (b"name: Zo\xe9", "save it as UTF-8"),
        ("extra: " + "[" * 200 + "]" * 200, "nested deeper than the limit"),
        ("extra: &self [*self]", "aliases expand past the limit"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_an_error_names_the_file_and_the_cause(read, content, message):
    with pytest.raises(BadFile, match=f"file.yaml.*{message}"):
        read(content)


def test_a_small_file_cannot_stand_for_billions_of_values(read, monkeypatch):
    monkeypatch.setattr("minds_openapi.yaml_file.MAX_VALUES", 10_000)
    with pytest.raises(BadFile, match="aliases expand"):
        read(BOMB)


def test_a_key_pasted_in_the_wrong_place_is_not_shown(read):
    with pytest.raises(BadFile, match=r"minds_\.\.\.: unknown key"):
        read("minds_3f9c0a7be1d24c58: x")


def test_a_missing_file(tmp_path):
    with pytest.raises(BadFile, match=r"absent.yaml: No such file"):
        read_yaml(tmp_path / "absent.yaml", Settings)


class Part(Struct):
    name: str = ""
    size: int = 0


class Whole(Struct):
    id: Annotated[Uuid | None, ["a note"]] = None
    other_id: Annotated[Uuid, ["a note"]] = ""
    part: Annotated[Part | None, ["a note"]] = None
    parts: dict[str, str | Part] = {}
    free: Any = None


@pytest.fixture
def whole(tmp_path):
    def whole(text):
        (tmp_path / "whole.yaml").write_text(text)
        return read_yaml(tmp_path / "whole.yaml", Whole)

    return whole


def test_an_annotation_of_the_caller_s_changes_nothing(whole):
    upper = "4774888E-0A03-40D7-979B-39B47C4C049C"
    read = whole(f"{{id: {upper}, other_id: {upper}, part: {{size: 2}}}}")
    assert read == Whole(upper.lower(), upper.lower(), Part(size=2))
    with pytest.raises(BadFile, match="other_id: expected a UUID"):
        whole("other_id: 42")


def test_text_or_a_record_is_told_by_what_is_written(whole):
    assert whole("parts: {a.b: text, c: {size: 1}}").parts == {"a.b": "text", "c": Part(size=1)}


@pytest.mark.parametrize(
    "text",
    [
        "part: {name: x}\npart.size: 2",
        "part.size: 2\npart: {name: x}",
        "part:\npart.size: 2\npart.name: x",
    ],
)
def test_a_dotted_key_merges_into_its_section(whole, text):
    assert whole(text).part == Part("x", 2)


def test_a_dotted_key_may_not_repeat_a_value(whole):
    with pytest.raises(BadFile, match=r"line 2: part\.size: appears twice"):
        whole("part: {size: 1}\npart.size: 2")


def test_a_free_value_is_text_unless_json_would_read_it_otherwise(whole):
    read = whole("free: [NO, on, 12:30, 01234, 1_000, +4930, .inf, '7', 7, -0.5, true, False, null, ~]").free
    assert read[:8] == ["NO", "on", "12:30", "01234", "1_000", "+4930", ".inf", "7"]
    assert read[8:] == [7, -0.5, True, False, None, None]
