"""Reads a YAML file that a person wrote into typed records, or says exactly what is wrong with it."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

import msgspec
import yaml
from msgspec import Struct

T = TypeVar("T")

MAX_BYTES = 32 * 2**20
MAX_VALUES = 2_000_000  # aliases can make a small file stand for billions
MAX_DEPTH = 100

_UUID_MARK = "a UUID, read in any case and kept in lower case"
Uuid = Annotated[str, _UUID_MARK]
Count = Annotated[int, msgspec.Meta(ge=0)]

_START = yaml.Mark("", 0, 0, 0, None, 0)
_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_JSON_LITERAL = re.compile(r"|~|null|true|false|-?(0|[1-9][0-9]*)(\.[0-9]+)?(e[-+]?[0-9]+)?", re.IGNORECASE)


class BadFile(Exception):
    """A mistake in a file. The message names the file, the key and the fix, but no value, which might be secret."""


def is_uuid(text: str) -> bool:
    return bool(_UUID.fullmatch(text.lower()))


def suggest(word: str, options: Iterable[str]) -> str:
    """Words a hint: the option that is nearest to a wrong word, or else all of them."""
    from difflib import get_close_matches  # late: only a mistake needs it

    options = list(options)
    nearest = get_close_matches(word.lower(), options, n=1, cutoff=0.5)
    if nearest:
        return f"did you mean '{nearest[0]}'?"
    return f"expected one of: {', '.join(options[:20])}"


def read_yaml(path: Path, kind: type[T], base: T | None = None) -> T:
    """Reads a file as `kind`. What it leaves out is taken from `base`."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise BadFile(f"{path}: larger than the limit of {MAX_BYTES >> 20} MiB")
        return _Reader(path, content).read(kind, base)  # type: ignore[no-any-return]
    except OSError as error:
        raise BadFile(f"{path}: {error.strerror}") from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        problem = _invisible_cause(content, line) or " ".join(filter(None, (error.context, error.problem)))
        raise BadFile(f"{path}, line {line}: not valid YAML: {problem}") from None
    except yaml.YAMLError:
        raise BadFile(f"{path}: not UTF-8 text; save it as UTF-8") from None


def _invisible_cause(content: bytes, line: int) -> str | None:
    """Names wrong white space that looks right in an editor. The parser may notice it a line late."""
    lines = content.splitlines()[max(0, line - 2) : line]
    if any(re.match(rb" *\t", each) for each in lines):
        return "indent with spaces, not tabs"
    if any("\N{NO-BREAK SPACE}".encode() in each for each in lines):
        return "replace the no-break space on this line or the one before with a plain space"
    return None


@cache
def _fields(kind: type[Struct]) -> dict[str, Any]:
    return get_type_hints(kind, include_extras=True)


def _is_null(node: yaml.Node) -> bool:
    return node.tag.endswith(":null")


def _mapping(entries: dict[str, yaml.Node], place: yaml.Node) -> yaml.MappingNode:
    """Builds a mapping that errors locate at `place`."""
    marks = place.start_mark, place.end_mark
    pairs = [(yaml.ScalarNode("tag:yaml.org,2002:str", name, *marks), child) for name, child in entries.items()]
    return yaml.MappingNode("tag:yaml.org,2002:map", pairs, *marks)


def _alternatives(kind: Any) -> list[Any]:
    """Lists the types that a field can hold, without the annotations that mean nothing here."""
    if get_origin(kind) is Annotated:
        inner, *notes = get_args(kind)
        if _UUID_MARK in notes:
            return [Uuid]
        for note in notes:
            if isinstance(note, msgspec.Meta):
                return [Annotated[inner, note]]
        return _alternatives(inner)
    if get_origin(kind) in (Union, UnionType):
        alternatives = []
        for member in get_args(kind):
            alternatives += _alternatives(member)
        return alternatives
    return [kind]


def _is_record(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Struct)


def _kind_for(kind: Any, is_mapping: bool) -> Any:
    """Chooses among a field's types: a record for a mapping, and anything else for the rest."""
    kinds = [each for each in _alternatives(kind) if each is not NoneType]
    for each in kinds:
        if _is_record(each) == is_mapping:
            return each
    return kinds[0]


class _Reader:
    """Walks YAML nodes rather than loaded values: they know their line, and `name: no` is still text."""

    def __init__(self, path: Path, content: bytes) -> None:
        self.path = path
        self.content = content
        self.loader = yaml.CSafeLoader(content)
        self.values = 0

    def read(self, kind: Any, base: Any) -> Any:
        self._check_depth()
        root = self.loader.get_single_node()
        if root is None or _is_null(root):
            root = yaml.MappingNode("tag:yaml.org,2002:map", [], _START, _START)
        return self._value(root, kind, base, "")

    def _check_depth(self) -> None:
        # libyaml composes by recursion, and deep enough nesting would crash the process.
        depth = 0
        for event in yaml.parse(self.content, yaml.CSafeLoader):
            if isinstance(event, yaml.CollectionStartEvent):
                depth += 1
            elif isinstance(event, yaml.CollectionEndEvent):
                depth -= 1
            if depth > MAX_DEPTH:
                raise BadFile(f"{self.path}: nested deeper than the limit of {MAX_DEPTH} levels")

    def _error(self, node: yaml.Node, key: str, problem: str) -> BadFile:
        return BadFile(f"{self.path}, line {node.start_mark.line + 1}: {key or 'the file'}: {problem}")

    def _value(self, node: yaml.Node, kind: Any, base: Any, key: str) -> Any:
        self.values += 1
        if self.values > MAX_VALUES or key.count("[") + key.count(".") > MAX_DEPTH:
            raise BadFile(f"{self.path}: its aliases expand past the limit of {MAX_VALUES:,} values")
        kind = _kind_for(kind, isinstance(node, yaml.MappingNode))
        if kind is Any and not isinstance(node, yaml.ScalarNode):
            kind = dict[str, Any] if isinstance(node, yaml.MappingNode) else list[Any]
        if get_origin(kind) is list:
            if not isinstance(node, yaml.SequenceNode):
                raise self._error(node, key, "expected a list, such as [a, b]")
            (item_kind,) = get_args(kind)
            return [self._value(item, item_kind, None, f"{key}[{at}]") for at, item in enumerate(node.value)]
        if get_origin(kind) is dict:
            _, value_kind = get_args(kind)
            values = dict(base or {})
            for name, child in self._entries(node, key).items():
                values[name] = self._value(child, value_kind, values.get(name), _join(key, name))
            return values
        if _is_record(kind):
            return self._record(node, kind, base if isinstance(base, kind) else None, key)
        return self._scalar(node, kind, key)

    def _entries(self, node: yaml.Node, key: str) -> dict[str, yaml.Node]:
        if not isinstance(node, yaml.MappingNode):
            raise self._error(node, key, "expected keys and values, such as {name: value}")
        seen = set()
        for name, _ in node.value:
            if not isinstance(name, yaml.ScalarNode):
                raise self._error(name, key, "a key must be plain text")
            if name.value in seen:
                raise self._error(name, _join(key, name.value), "appears twice; merge the two entries")
            seen.add(name.value)
        merged = yaml.MappingNode(node.tag, list(node.value))  # a copy, as an alias may visit this node again
        self.loader.flatten_mapping(merged)
        return {str(name.value): child for name, child in merged.value}

    def _insert(self, entries: dict[str, yaml.Node], path: str, node: yaml.Node, key: str) -> None:
        """Adds an entry to a record's. A dotted path such as `minds.second` merges into its section."""
        name, *deeper = path.split(".", MAX_DEPTH)
        for step in reversed(deeper):
            node = _mapping({step: node}, node)
        entries[name] = self._merge(entries.get(name), node, _join(key, name))

    def _merge(self, first: yaml.Node | None, second: yaml.Node, key: str) -> yaml.Node:
        if first is None or _is_null(first):
            return second
        if _is_null(second):
            return first
        if not (isinstance(first, yaml.MappingNode) and isinstance(second, yaml.MappingNode)):
            raise self._error(second, key, "appears twice; merge the two entries")
        entries = self._entries(first, key)
        for name, child in self._entries(second, key).items():
            entries[name] = self._merge(entries.get(name), child, _join(key, name))
        return _mapping(entries, first)

    def _record(self, node: yaml.Node, kind: type[Struct], base: Any, key: str) -> Any:
        fields = _fields(kind)
        values = msgspec.structs.asdict(base) if base else {}
        entries: dict[str, yaml.Node] = {}
        for path, child in self._entries(node, key).items():
            self._insert(entries, path, child, key)
        for name, child in entries.items():
            if name not in fields:
                # A key pasted in the wrong place ends up as a name, so only a short plain word is shown.
                shown = name if re.fullmatch(r"[A-Za-z_ -]{1,24}", name) else f"{name[:6]}..."
                raise self._error(child, _join(key, shown), f"unknown key; {suggest(name, fields)}")
            if not _is_null(child):
                values[name] = self._value(child, fields[name], values.get(name), _join(key, name))
            elif NoneType in _alternatives(fields[name]):
                values[name] = None
        try:
            return kind(**values)
        except TypeError:
            missing = [f.name for f in msgspec.structs.fields(kind) if f.required and f.name not in values]
            raise self._error(node, key, f"add the missing key '{missing[0]}'") from None
        except ValueError as error:
            raise self._error(node, key, str(error)) from None

    def _scalar(self, node: yaml.Node, kind: Any, key: str) -> Any:
        if not isinstance(node, yaml.ScalarNode):
            raise self._error(node, key, "expected a single value; put text with ': ' or brackets in quotes")
        text = node.value.strip()
        if kind == Uuid:
            if not is_uuid(text):
                raise self._error(node, key, "expected a UUID, such as 4774888e-0a03-40d7-979b-39b47c4c049c")
            return text.lower()
        if kind is str:
            return text
        if get_origin(kind) is Literal:
            options = {str(option): option for option in get_args(kind)}
            if text not in options:
                raise self._error(node, key, f"not a valid choice; {suggest(text, options)}")
            return options[text]
        if kind is Any and not _JSON_LITERAL.fullmatch(text):
            return node.value  # YAML 1.1 would make false of NO, 750 of 12:30 and 668 of 01234
        try:
            typed = node.tag.rpartition(":")[2] in ("null", "bool", "int", "float")
            return msgspec.convert(self.loader.construct_object(node) if typed else node.value, kind, strict=False)
        except (msgspec.ValidationError, ValueError) as error:
            raise self._error(node, key, str(error)) from None
        except LookupError:  # how PyYAML fails on `!!bool maybe`
            raise self._error(node, key, "the value does not fit its tag; remove the tag") from None


def _join(key: str, name: str) -> str:
    return f"{key}.{name}" if key else name
