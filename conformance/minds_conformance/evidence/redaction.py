"""Takes secrets out of text, before it is cut, shown or stored.

A target may echo a secret in part, in another case, escaped, or encoded. So the redactor looks for every short
stretch of a secret, and of its encodings, in a copy of the text whose escapes are undone.
"""

import base64
import html
import re
from collections.abc import Iterator

from minds_conformance.settings import Secret, Settings

STRETCH = 10  # characters of a secret that never survive in a row
SHORT = 8  # a shorter secret is replaced only as a whole word
_ESCAPE = re.compile(
    r"(?:\\+u00|\\+x|%(?:25)?|&\#x)(?P<hex>[0-9a-f]{2});?|\\+(?P<itself>[/\"'\\])|&(?:\#[0-9]{2,3}|[a-z]{2,6});",
    re.IGNORECASE,
)
_CREDENTIAL_FIELD = re.compile(r'("\w{0,30}(?:api_?key|secret|password|token)"\s*:\s*")(?:[^"\\]|\\.)+', re.IGNORECASE)
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")
_LOWER_CASE = str.maketrans("ABCDEFGHIJKLMNOPQRSTUVWXYZ", "abcdefghijklmnopqrstuvwxyz")  # `lower` can change lengths

Span = tuple[int, int, str]  # a start, an end, and the variable that stands for what lies between


class Redactor:
    def __init__(self, settings: Settings) -> None:
        secrets = [secret for secret in (*settings.sent_secrets, *settings.passwords) if secret.value]
        self._long = {secret.value: secret.variable for secret in secrets if len(secret.value) >= SHORT}
        self._short = {word: secret.variable for secret in secrets for word in _short_words(secret)}
        # A key such as "minds_other_key" must not take the name MINDS_OTHER_KEY with it.
        public = " ".join([settings.shown_url, "application/json", *(secret.variable for secret in secrets)]).lower()
        self._stretches: dict[str, str] = {}
        for secret in secrets:
            for stretch in _stretches(secret.value):
                if stretch not in public:
                    self._stretches[stretch] = secret.variable
        self._lengths = {len(stretch) for stretch in self._stretches}

    def __call__(self, text: str) -> str:
        """Text that may come from the target."""
        for word, variable in self._short.items():
            text = re.sub(rf"(?<![\w./-]){re.escape(word)}(?![\w/-]|\.\w)", f"${variable}", text)
        return self.own(text)

    def own(self, text: str) -> str:
        """Text that the gate wrote. A short secret such as "user" is there by chance, and a command needs it."""
        spans = [*self._whole_secrets(text), *self._stretches_in(text)]
        if _ESCAPE.search(text):
            plain, offsets = _unescape(text)
            spans += [(offsets[start], offsets[end], variable) for start, end, variable in self._stretches_in(plain)]
        return _LONE_SURROGATE.sub(lambda found: f"\\u{ord(found[0]):04x}", _replace(text, spans))

    def response(self, text: str) -> str:
        """A target's body, which may also hold credentials of its own."""
        return self(_CREDENTIAL_FIELD.sub(r"\1[redacted]", text))

    def _whole_secrets(self, text: str) -> Iterator[Span]:
        for value, variable in self._long.items():
            for found in re.finditer(re.escape(value), text):
                yield found.start(), found.end(), variable

    def _stretches_in(self, text: str) -> Iterator[Span]:
        lowered = text.translate(_LOWER_CASE)
        for length in self._lengths:
            for start in range(len(lowered) - length + 1):
                if variable := self._stretches.get(lowered[start : start + length]):
                    yield start, start + length, variable


def _short_words(secret: Secret) -> Iterator[str]:
    """A secret that is too short to look for in stretches, or the short value of a query such as `token=abc123`."""
    if len(secret.value) < SHORT:
        yield secret.value
    yield from re.findall(r"(?:token|sig|signature)=([^&]{4,9})(?:&|$)", secret.value, re.IGNORECASE)


def _stretches(value: str) -> Iterator[str]:
    if len(value) < SHORT:
        return
    words = [word for word in re.split("[ =;,&]", value) if len(word) >= SHORT]  # the token of "Bearer token"
    forms = [value, _unescape(value)[0], *words, value.encode().hex()]
    for encode in (base64.b64encode, base64.urlsafe_b64encode):
        # In base64, a secret has three spellings, by where it starts among the bytes around it.
        forms += [encode(value.encode()[skipped:]).decode().rstrip("=") for skipped in range(3)]
    for form in forms:
        length = min(STRETCH, len(form))
        for start in range(len(form) - length + 1):
            yield form[start : start + length].translate(_LOWER_CASE)


def _unescape(text: str) -> tuple[str, list[int]]:
    """The text without JSON, URL and HTML escapes, and where each of its characters, and its end, lie in `text`."""
    parts: list[str] = []
    offsets: list[int] = []
    position = 0
    for escape in _ESCAPE.finditer(text):
        parts += [text[position : escape.start()], _escaped_character(escape)]
        offsets += range(position, escape.start() + 1)
        position = escape.end()
    offsets += range(position, len(text) + 1)
    return "".join([*parts, text[position:]]), offsets


def _escaped_character(escape: re.Match[str]) -> str:
    if escape["hex"]:
        return chr(int(escape["hex"], 16))
    return escape["itself"] or html.unescape(escape[0])[:1] or "?"


def _replace(text: str, spans: list[Span]) -> str:
    """Puts one variable in the place of each run of overlapping spans: that of the first and longest."""
    parts: list[str] = []
    position = 0
    for start, end, variable in sorted(spans, key=lambda span: (span[0], -span[1])):
        if start >= position:
            parts += [text[position:start], f"${variable}"]
        position = max(position, end)
    return "".join([*parts, text[position:]])
