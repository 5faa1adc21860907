"""What is never sent, whichever generator or shrinking step came up with it."""

import json
import re

from minds_conformance.client.reply import ABSENT, dig
from minds_conformance.fuzz.case import Step
from minds_conformance.fuzz.trees import walk
from minds_conformance.target import Target

# A Mind may follow a bare host name or address too.
_LINK = re.compile(r"://|^//|(https?|ftp|file|data):|[a-z0-9]\.[a-z]{2}|[0-9](\.[0-9]{1,3}){3}", re.IGNORECASE)
_FETCHED_KEYS = ("url", "$ref", "$dynamicRef", "$schema", "$id")
_LEAVES_ITS_SEGMENT = re.compile(r"[./]")


def is_safe(step: Step, target: Target) -> bool:
    body = step.body.decode("latin-1") if isinstance(step.body, bytes) else step.body
    texts = [text for place, node in walk([body]) for text in (place[-1], node) if isinstance(text, str)]
    study = target.study_response
    return not (
        any(text in _FETCHED_KEYS or _LINK.search(text) for text in texts)
        or not any(dig(body, "generateImage") is harmless for harmless in (ABSENT, None, False))
        or (study and study.study_id.lower() in json.dumps(body).lower())
        or _LEAVES_ITS_SEGMENT.search(step.stranger or "")
    )
