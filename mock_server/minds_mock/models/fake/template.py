"""Reads the JSON that a prompt asks for, by a schema, an example or a list of keys, into a JSON Schema."""

import re
from typing import Any

import msgspec

from minds_mock.models.question.choices import find_scale

Json = dict[str, Any]

MAX_READ = 8000  # characters, at the end of the prompt
MAX_DEPTH = 12

_ASKS_FOR_JSON = re.compile(
    r"(?i)\b(?:answer|reply|respond|return|output|give|provide|format|produce|write|use|only|valid|strict|as|in)\b"
    r"[^.?\n]{0,60}\bjson\b|\bjson\b[^.?\n]{0,30}(?::|\b(?:only|format|schema|with)\b)"
)
_ABOUT_JSON = re.compile(r"(?i)\b(?:no|not|never|don't|without|what is|think of|about)\b[^.?,;\n]{0,20}\bjson\b")
_BLOCK_START = re.compile(r"""(?:\[\s*)?\{+\s*["']?[\w$ -]{1,60}["']?\??\s*:|\[\s*["<]""")
_TOKEN = re.compile(r"""//.*|"(?:[^"\\\n]|\\.)*"|<[^<>\n]*>|\([^()\n]*\)|[{}\[\],:\n]|[^\s"<({}\[\],:]+|\S""")
_KEYS_IN_A_LINE = re.compile(
    r"(?i)\b(?:keys?|fields?|properties|with|containing)\b(?: (?:the )?(?:keys|fields))?:? (.+)"
)
_KEY_IN_A_LIST = re.compile(r"""(?m)^\s*(?:[-*•]|\d+\.)?\s*["'`*]*([a-z]\w*)["'`*]*\s*([:(].*)""")
_KEY = re.compile(
    r"""(?:^|,|\band\b)\s*(?:and |an? |the )?["'`]?(\w+)["'`]?\s*(\([^()]*\)|(?=,|\.|$| and\b| fields?| keys?))"""
)
_PLURAL = re.compile(r"(?<![sui])s$")


def schema_asked_for(prompt: str) -> Json | None:
    text = prompt[-MAX_READ:]
    request = _ASKS_FOR_JSON.search(text)
    if not request or _ABOUT_JSON.search(text):
        return None
    # The form usually follows the request; JSON before it is more often data.
    block = _BLOCK_START.search(text, request.start())
    if block is None and (named := _named_keys(text[request.start() :])):
        return named
    block = block or _BLOCK_START.search(text)
    if block is None:
        return {"type": "array", "items": {"type": "string"}} if "array" in text else _object({"answer": {}})
    template = JsonTemplate(text[block.start() :])
    return template.literal_schema() or template.schema()


class JsonTemplate:
    """JSON as people write it in prompts: with placeholders, comments, ellipses and missing quotes."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens = _TOKEN.findall(text)[::-1]  # the next one is last

    def literal_schema(self) -> Json | None:
        """Returns the block itself if it is a JSON Schema."""
        depth = 0
        for found in _TOKEN.finditer(self._text):
            depth += (found[0] == "{") - (found[0] == "}")
            if depth == 0:
                try:
                    value = msgspec.json.decode(self._text[: found.end()])
                except (ValueError, RecursionError):
                    return None
                is_schema = isinstance(value.get("properties"), dict) or value.get("type") == "array"
                return value if is_schema else None
        return None

    def schema(self, name: str = "", depth: int = 0) -> Json:
        """Reads the next value."""
        self._skip("\n")
        if depth < MAX_DEPTH and self._skip("{"):
            return self._members(depth + 1)
        if depth < MAX_DEPTH and self._skip("["):
            items = self.schema(name, depth + 1)
            self._skip_past("]")
            return {"type": "array", "items": items}
        words = []
        while self._tokens and self._tokens[-1] not in (",", "}", "]", "\n"):
            words.append(self._tokens.pop())
            if words[-1] == "[":  # as in "string[]"
                self._skip_past("]")
        if self._skip(",") and self._tokens and self._tokens[-1].startswith("//"):
            words.append(self._tokens.pop())
        return _described(" ".join(words))

    def _members(self, depth: int) -> Json:
        properties = {}
        key = ""
        while self._tokens:
            token = self._tokens.pop()
            if token == "}":
                break
            if token == ":" and key:
                properties[key] = self.schema(key, depth)
                key = ""
            else:
                key = token.strip("\"'?")
        return _object(properties)

    def _skip(self, token: str) -> bool:
        is_next = self._tokens[-1:] == [token]
        if is_next:
            self._tokens.pop()
        return is_next

    def _skip_past(self, closing: str) -> None:
        depth = 0
        while self._tokens:
            token = self._tokens.pop()
            if token == closing and depth <= 0:
                return
            depth += (token in ("[", "{")) - (token in ("]", "}"))


def _named_keys(text: str) -> Json | None:
    """Reads "with the keys score (1-5) and reason", or a list with a key on each line."""
    first_line, _, rest = text.partition("\n")
    keys = _KEY_IN_A_LIST.findall(rest)
    if not keys and (found := _KEYS_IN_A_LINE.search(first_line, first_line.lower().find("json"))):
        keys = _KEY.findall(found[1])
    if not keys:
        return None
    return _object({name: _described(description) if description else _by_name(name) for name, description in keys})


def _by_name(name: str) -> Json:
    if _PLURAL.search(name):
        return {"type": "array", "items": {"type": "string"}}
    if re.search(r"score|rating|confidence|likelihood|probability|price|age$|count", name):
        return {"type": "number"}
    return {"type": "boolean" if re.match(r"(?:is|has|would|will)[_A-Z]", name) else "string"}


def _described(placeholder: str) -> Json:
    """Returns the schema for a placeholder such as `<1-10>`, `"yes" | "no"`, `true` or `"..."`."""
    bare = placeholder.strip("\"'<>():/ ")
    lowered = bare.lower()
    is_quoted_text = placeholder.startswith('"') and len(bare.split()) > 3
    if re.search(r"\b(?:list|array)\b|\[$", lowered) and not is_quoted_text:
        return {"type": "array", "items": {"type": "string"}}
    if re.match(r"(?:true|false|bool)", lowered):
        return {"type": "boolean"}
    scale = None if is_quoted_text else find_scale(re.sub(r"(?<=\d)\.0\b", "", bare).replace("..", " to "))
    if scale:
        is_whole = "int" in lowered or (scale[1] - scale[0] > 2 and not re.search(r"\d\.\d|float", lowered))
        return {"type": "integer" if is_whole else "number", "minimum": scale[0], "maximum": scale[1]}
    if re.match(r"0\.\d", placeholder):
        return {"type": "number", "minimum": 0, "maximum": 1}
    if re.match(r"(?:number|float|int|integer)\b", lowered) or re.match(r"-?\d", placeholder):
        return {"type": "number"}
    options = re.split(r"\s*(?:\||/|,(?: or)?|\bor\b)\s*", re.sub(r"(?i)^.*one of\s*:?", "", bare))
    options = [option.strip("\"'<> ") for option in options]
    if len(options) > 1 and all(0 < len(option.split()) <= 3 for option in options) and "string" not in options:
        return {"type": "string", "enum": options}
    return {"type": "string", "description": bare}


def _object(properties: Json) -> Json:
    return {"type": "object", "properties": properties, "required": list(properties)}
