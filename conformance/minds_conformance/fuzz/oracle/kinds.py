"""The kinds of finding. A kind is the id of a rule in the catalogue, or one of the fuzzer's own below."""

from minds_openapi.catalogue import catalogue
from minds_reports.model import Level

SERVER_ERROR = "server-error"
LONG_PROMPT_ERROR = "long-prompt-error"
TIMEOUT = "timeout"
VALID_REFUSED = "valid-refused"
USUAL_REFUSED = "usual-refused"
OPTION_IGNORED = "option-ignored"
WRONG_TYPE_ACCEPTED = "wrong-type-accepted"

# The request did not get its answer. The network, a provider or an outage can do that to any request.
UNANSWERED = (SERVER_ERROR, LONG_PROMPT_ERROR, TIMEOUT, VALID_REFUSED, USUAL_REFUSED)
# What a finding turns out to be if it stays when the request is shrunk to one that the guide promises an answer to.
STRICTER = {USUAL_REFUSED: VALID_REFUSED, LONG_PROMPT_ERROR: SERVER_ERROR}

_OWN_KINDS: dict[str, tuple[Level, str]] = {
    SERVER_ERROR: ("MUST", "No request, however odd, gets a 5xx or loses its connection every time that it is sent."),
    LONG_PROMPT_ERROR: ("SHOULD", "A prompt that is too long for the model is refused with a 4xx, and not with a 5xx."),
    TIMEOUT: ("SHOULD", "No request, however odd, makes the server hang."),
    VALID_REFUSED: ("MUST", "A request that the guide allows is accepted."),
    USUAL_REFUSED: ("SHOULD", "A request that breaks no rule is accepted, even if the guide does not show its like."),
    OPTION_IGNORED: (
        "SHOULD",
        "Tools and response formats also apply in a request whose like the guide does not show.",
    ),
    WRONG_TYPE_ACCEPTED: ("SHOULD", "A value of the wrong type is refused with a 4xx, and not converted or ignored."),
}


def level_of(kind: str) -> Level:
    if kind in _OWN_KINDS:
        return _OWN_KINDS[kind][0]
    return catalogue()[kind].level


def sentence_of(kind: str) -> str:
    if kind in _OWN_KINDS:
        return _OWN_KINDS[kind][1]
    return catalogue()[kind].says
