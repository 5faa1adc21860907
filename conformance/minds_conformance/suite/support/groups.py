"""Reads one Mind's part in the reply of a chat with several."""

from typing import Any

from minds_conformance.checks.expect import given
from minds_conformance.checks.reading import strings_in
from minds_conformance.client.reply import Reply, dig
from minds_conformance.errors import Untested

TO_EVERYONE = "I want to hear from each of you. "


def items_of(mind: str, reply: Reply) -> list[Any]:
    """Returns the items of `messages` that carry the Mind's id, under whatever field."""
    items = given(reply).status(200).reply.items("messages")
    own = [item for item in items if mind in map(str.lower, strings_in(item))]
    if not own:
        raise Untested("the moderator gave that Mind no turn, or the items do not name their Mind")
    return own


def said_by(mind: str, reply: Reply) -> str:
    return "\n".join(str(dig(item, "content")) for item in items_of(mind, reply))
