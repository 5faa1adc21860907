"""Who speaks in a chat with several Minds. It goes by id, so namesakes stay distinct."""

from collections.abc import Sequence

from minds_fixtures.model import Mind
from minds_openapi.spec import api_spec

MAX_SPEAKERS: int = api_spec().schema("MultiReply")["properties"]["messages"]["maxItems"]


def choose_speakers(minds: Sequence[Mind], question: str, earlier_speakers: Sequence[str]) -> list[Mind]:
    """Those who are addressed by name, or else everyone; whoever has waited longest goes first."""
    spoke_at = {mind_id: at for at, mind_id in enumerate(earlier_speakers)}
    addressed = [mind for mind in minds if mind.name in question]
    return sorted(addressed or minds, key=lambda mind: spoke_at.get(mind.id, -1))[:MAX_SPEAKERS]
