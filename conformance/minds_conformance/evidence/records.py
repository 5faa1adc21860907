"""Turns replies into what a report may show: redacted first, then cut."""

from minds_conformance.client.reply import Reply
from minds_conformance.errors import Breach
from minds_conformance.evidence.curl import curl_line
from minds_conformance.evidence.redaction import Redactor
from minds_conformance.evidence.symptoms import symptom_of
from minds_conformance.settings import Settings
from minds_reports.model import Exchange, Failure

MAX_BODY = 2000
MAX_LINE = 600
MAX_HEADERS = 40
MAX_EXCHANGES = 4
_MARGIN = 256  # redacted beyond a cut, so that the start of a secret is still recognised


class Evidence:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.redact = Redactor(settings)

    def line(self, text: str) -> str:
        """Text that may quote the target, made fit for a report."""
        return _cut(self.redact(text[: MAX_LINE + _MARGIN]), MAX_LINE)

    def failure(self, breach: Breach, case: str = "") -> Failure:
        replies = _leading_up_to(breach)
        symptom = symptom_of(breach, self.redact)
        return Failure(
            expected=self.line(breach.expected),
            actual=self.line(breach.actual),
            case=case,
            symptom=symptom,
            curl=self.redact.own(curl_line(replies, self._settings)),
            exchanges=[self.exchange(reply) for reply in replies[-MAX_EXCHANGES:]],
        )

    def exchange(self, reply: Reply) -> Exchange:
        request, content = reply.request, reply.request.content or b""
        headers = [(name, f"${secret.variable}") for name, secret in self._settings.headers.items()]
        headers += request.headers
        if request.credentials:
            headers.append(("Authorization", request.credentials.shell))
        if request.content is not None:
            headers.append(("Content-Type", request.content_type))
        if request.chunked:
            headers.append(("Transfer-Encoding", "chunked"))
        # A stream opens with 2 KB of padding, which would fill the whole excerpt.
        body_limit = 2 * MAX_BODY if reply.is_stream else MAX_BODY
        return Exchange(
            method=request.method,
            url=_cut(self.redact.own(self._settings.base_url + request.path), MAX_LINE),
            request_headers=headers,
            request_body=_cut(self.redact.own(_start(content)), MAX_BODY),
            request_size=len(content),
            status=reply.status,
            response_headers=[self._header(name, value) for name, value in reply.header_lines[:MAX_HEADERS]],
            response_body=_cut(self.redact.response(_start(reply.content)), body_limit),
            response_size=len(reply.content),
            milliseconds=round(reply.seconds * 1000),
        )

    def _header(self, name: str, value: str) -> tuple[str, str]:
        if name.lower() == "set-cookie":
            value = "[redacted]"
        return self.line(name), self.line(value)


def _leading_up_to(breach: Breach) -> list[Reply]:
    """The replies that a reader needs to repeat a breach, oldest first. The last one is at fault."""
    needed = set(breach.earlier)
    for reply in (*breach.earlier, breach.reply):
        needed.update(reply.chat_history)
    needed.discard(breach.reply)
    return [*sorted(needed, key=lambda reply: reply.received_at), breach.reply]


def _start(content: bytes) -> str:
    return content[: 2 * MAX_BODY + _MARGIN].decode(errors="replace")


def _cut(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[:limit] + "…"
