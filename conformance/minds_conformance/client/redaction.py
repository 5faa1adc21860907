"""Takes secrets out of text, before it is cut, shown or stored."""

import base64
import html
import json
import re
from urllib.parse import quote

from minds_conformance.settings import Secret, Settings

SHORT = 8  # a secret shorter than this is replaced only as a whole word
_CREDENTIAL_FIELD = re.compile(r'("\w{0,30}(?:api_?key|secret|password|token)"\s*:\s*")(?:[^"\\]|\\.)+', re.IGNORECASE)
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


class Redactor:
    def __init__(self, settings: Settings) -> None:
        secrets = [*settings.keys.values(), *settings.headers.values(), *settings.url_secrets]
        forms = {form: secret.variable for secret in secrets for form in _forms(secret)}
        self._everything = _Replacer(forms)
        self._distinctive = _Replacer({form: name for form, name in forms.items() if len(form) >= SHORT - 1})

    def __call__(self, text: str) -> str:
        return self._everything(text)

    def own(self, text: str) -> str:
        """Text that the gate wrote. A short secret such as "user" is there by chance, and a command needs it."""
        return self._distinctive(text)

    def response(self, text: str) -> str:
        """A target's body, which may also hold credentials of its own."""
        return self(_CREDENTIAL_FIELD.sub(r"\1[redacted]", text))


class _Replacer:
    def __init__(self, variables: dict[str, str]) -> None:
        self._variables = variables
        longest_first = sorted(variables, key=len, reverse=True)  # one secret can start with another
        self._pattern = re.compile("|".join(map(_pattern, longest_first)) or "(?!)")

    def __call__(self, text: str) -> str:
        text = self._pattern.sub(lambda found: "$" + self._variables[found[0]], text)
        return _LONE_SURROGATE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def _forms(secret: Secret) -> set[str]:
    """The ways in which a target may echo it."""
    value = secret.value
    if len(value) < SHORT:
        return {value} - {""}
    escaped = json.dumps(value)[1:-1]
    return {
        value,
        value.lower(),
        # The suite sends these as wrong keys. The second may spell the name of the variable, which must survive.
        value[:-1],
        *([] if value.swapcase() in secret.variable else [value.swapcase()]),
        *(part for part in re.split("[ =;,]", value) if len(part) >= SHORT),  # the token of "Bearer token"
        escaped,
        escaped.replace("/", "\\/"),
        quote(value, safe=""),
        html.escape(value),
        *(base64.b64encode(text.encode()).decode().rstrip("=") for text in (value, f"Bearer {value}")),
    }


def _pattern(form: str) -> str:
    return re.escape(form) if len(form) >= SHORT - 1 else rf"(?<![\w./-]){re.escape(form)}(?![\w/-]|\.\w)"
