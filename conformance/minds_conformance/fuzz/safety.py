"""Says what is never sent, whichever generator or shrinking step came up with it."""

import re
from collections.abc import Iterator
from typing import Any

from minds_conformance.client.reply import ABSENT, dig
from minds_conformance.fuzz.json_tree import walk
from minds_conformance.fuzz.scenario import FuzzStep
from minds_conformance.target import Target

_LINK = re.compile(
    r"""
      :// | ^// | (https?|ftp|file|data):
    | [a-z0-9]\.[a-z]{2}          # a bare host name, which a Mind may follow too
    | [0-9](\.[0-9]{1,3}){3}      # an IP address
    """,
    re.IGNORECASE | re.VERBOSE,
)
_FETCHED_KEYS = ("url", "$ref", "$dynamicRef", "$schema", "$id")


def is_safe(step: FuzzStep, target: Target) -> bool:
    """Whether the request can make the target fetch nothing, draw no image, and touch nothing but the run's chats."""
    if re.search(r"[./]", step.unknown_id_suffix or ""):
        return False  # the URL could become another resource's
    wants_image = dig(step.body, "generateImage")
    if wants_image is not ABSENT and wants_image is not None and wants_image is not False:
        return False
    for text in _strings_in(step.body):
        if text in _FETCHED_KEYS or _LINK.search(text):
            return False
        if target.study_response and target.study_response.study_id.lower() in text.lower():
            return False
    return True


def _strings_in(body: Any) -> Iterator[str]:
    if isinstance(body, bytes):
        body = body.decode("latin-1")
    if isinstance(body, str):
        yield body
    for path, node in walk(body):
        if isinstance(path[-1], str):
            yield path[-1]
        if isinstance(node, str):
            yield node
