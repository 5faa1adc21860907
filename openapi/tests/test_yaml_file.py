from typing import Any

import pytest
from msgspec import Struct

from minds_openapi.yaml_file import BadFile, Count, read_yaml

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
