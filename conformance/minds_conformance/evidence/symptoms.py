"""Reduces a breach to what stays the same from run to run, so that baselines and diffs can recognise it."""

import re

from minds_conformance.client.reply import Reply
from minds_conformance.errors import Breach, Miss
from minds_conformance.evidence.redaction import Redactor
from minds_reports.model import Symptom

MAX_LENGTH = 200
_VARYING = re.compile(
    r"""
      (?P<kept> status\ \d{3}(?:\ or\ \d{3})* | \b[1-5]xx\b | "(?:[a-z][a-z_./-]*[\w./-]{0,12})?" )
    | "(?:[^"\\]|\\.)*"?                      # quoted text: a name, a planted word, a model's answer
    | \{.*\} | \[[^\]]{40,}\]?                # a dump of JSON
    | \b(?=[a-z_-]*\d)[\w-]{20,}              # an id
    | (?<![\w.-])-?\d[\w:.+-]*                # a number or a time
    """,
    re.VERBOSE | re.DOTALL,
)


def symptom_of(breach: Breach, redact: Redactor) -> Symptom:
    reply = breach.reply
    return Symptom(
        operation=reply.request.operation,
        status=reply.outcome,
        expected=_steady(breach.expected, reply, redact),
        got="something else" if isinstance(breach, Miss) else _steady(breach.actual, reply, redact),
    )


def _steady(text: str, reply: Reply, redact: Redactor) -> str:
    """The text with an ellipsis for whatever chance, the clock or the model has put in it."""
    # An error's wording may change with any release of the server.
    text = text.replace(f"status {reply.summary}", f"status {reply.outcome}")
    return _VARYING.sub(lambda found: found["kept"] or "...", redact(text[:10_000]))[:MAX_LENGTH]
