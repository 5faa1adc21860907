"""Turns replies into what a report may show: redacted first, then cut."""

from minds_conformance.client.curl import curl_line
from minds_conformance.client.redaction import Redactor
from minds_conformance.client.reply import Reply
from minds_conformance.outcomes import Breach
from minds_conformance.settings import Settings
from minds_reports.model import Exchange, Failure

MAX_BODY = 2000
MAX_LINE = 400
MAX_HEADERS = 40
MAX_EXCHANGES = 4
_MARGIN = 8192  # redacted beyond a cut, so that no secret is left in halves


class Evidence:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.redact = Redactor(settings)

    def line(self, text: str) -> str:
        return _cut(self.redact(text[: MAX_LINE + _MARGIN]), MAX_LINE)

    def failure(self, breach: Breach, case: str = "") -> Failure:
        earlier = {id(each): each for reply in (*breach.earlier, breach.reply) for each in (*reply.chat_history, reply)}
        del earlier[id(breach.reply)]
        replies = [*sorted(earlier.values(), key=lambda reply: reply.received_at), breach.reply]
        return Failure(
            expected=self.line(breach.expected),
            actual=self.line(breach.actual),
            case=case,
            curl=self.redact.own(curl_line(replies, self._settings)),
            exchanges=[self.exchange(reply) for reply in replies[-MAX_EXCHANGES:]],
        )

    def exchange(self, reply: Reply) -> Exchange:
        request, content = reply.request, reply.request.content or b""
        headers = [(name, f"${secret.variable}") for name, secret in self._settings.headers.items()]
        if request.credentials:
            headers.append(("Authorization", request.credentials.shell))
        if request.content is not None:
            headers.append(("Content-Type", request.content_type))
        if request.chunked:
            headers.append(("Transfer-Encoding", "chunked"))
        return Exchange(
            method=request.method,
            url=self.line(self._settings.base_url + request.path),
            request_headers=headers,
            request_body=_cut(self.redact.own(_start(content)), MAX_BODY),
            request_size=len(content),
            status=reply.status,
            response_headers=[
                (self.line(name), "[redacted]" if name.lower() == "set-cookie" else self.line(value))
                for name, value in reply.header_lines[:MAX_HEADERS]
            ],
            # A stream opens with 2 KB of padding, which would fill the whole excerpt.
            response_body=_cut(self.redact.response(_start(reply.content)), MAX_BODY * (1 + reply.is_stream)),
            response_size=len(reply.content),
            milliseconds=round(reply.seconds * 1000),
        )


def _start(content: bytes) -> str:
    return content[: 2 * MAX_BODY + _MARGIN].decode(errors="replace")


def _cut(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[:limit] + "…"
