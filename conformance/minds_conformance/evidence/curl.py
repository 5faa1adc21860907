"""One shell line that repeats a request, after the requests that it depends on."""

import re
from collections.abc import Sequence
from shlex import quote

from minds_conformance.client.chat_register import created_chat_id
from minds_conformance.client.reply import Reply
from minds_conformance.client.request import Request
from minds_conformance.settings import Settings

_READ_ID = quote('import json,sys; print(json.load(sys.stdin)["data"]["id"])')
_LONG_RUN = re.compile(rb"(.{1,6}?)\1{200,}+", re.DOTALL)


def curl_line(replies: Sequence[Reply], settings: Settings) -> str:
    """Repeats the requests and shows the last response. The run has deleted its chats, so the line makes its own."""
    steps: list[str] = []
    variables: dict[str | None, str] = {}
    for reply in replies[:-1]:
        command = _command(reply.request, settings, variables, "-sS")
        if chat_id := created_chat_id(reply):
            variable = variables.setdefault(chat_id, f"chat{len(variables) + 1}")
            steps.append(f"{variable}=$({command} | python3 -c {_READ_ID})")
        else:
            steps.append(f"{command} >/dev/null")
    return "; ".join([*steps, _command(replies[-1].request, settings, variables, "-sSi")])


def _command(request: Request, settings: Settings, variables: dict[str | None, str], flags: str) -> str:
    url = quote(settings.base_url + request.path)
    if request.chat_id in variables:
        start, _, rest = request.path.partition("/chats/")
        tail = "".join(rest.partition("/")[1:])
        url = f'{quote(settings.base_url + start + "/chats/")}"${variables[request.chat_id]}"{tail}'
    words = ["curl", flags, "-X", request.method, url]
    certificates = {"--cacert": settings.ca_bundle, "--cert": settings.client_cert, "--key": settings.client_key}
    for option, path in certificates.items():
        if path:
            words += [option, quote(path)]
    for name, value in request.headers:
        words += ["-H", quote(f"{name}: {value}")]
    if request.credentials:
        words += ["-H", f'"Authorization: {request.credentials.shell}"']
    for name, secret in settings.headers.items():
        words += ["-H", f'{quote(name + ": ")}"${secret.variable}"']
    if request.content is None:
        return " ".join(words)
    words += ["-H", quote(f"Content-Type: {request.content_type}")]
    if request.chunked:
        words += ["-H", quote("Transfer-Encoding: chunked")]
    if re.fullmatch(rb"[ -~]*", request.content) and not _LONG_RUN.search(request.content):
        return " ".join([*words, "--data-raw", _quote_body(request.content.decode(), settings)])
    program = f"import sys; sys.stdout.buffer.write({_expression(request.content)})"
    return " ".join(["python3", "-c", _quote_body(program, settings), "|", *words, "--data-binary", "@-"])


def _quote_body(text: str, settings: Settings) -> str:
    """Quotes text for the shell, with a variable in place of each signed URL's token."""
    quoted = quote(text)
    for secret in settings.signatures:
        quoted = quoted.replace(secret.value, f"'\"${secret.variable}\"'")
    return quoted


def _expression(content: bytes) -> str:
    """Python for these bytes, in which a mebibyte of padding takes a few characters."""
    parts, start = [], 0
    for run in _LONG_RUN.finditer(content):
        parts += [_literal(content[start : run.start()]), f"{_literal(run[1])} * {len(run[0]) // len(run[1])}"]
        start = run.end()
    return " + ".join([*parts, _literal(content[start:])])


def _literal(content: bytes) -> str:
    """In double quotes, as the shell has the single ones."""
    escaped = content.decode("latin-1").encode("unicode_escape").decode()
    return 'b"{}"'.format(escaped.replace('"', '\\"'))
