"""Stores runs: the bytes of run.json, and files that are never left half written."""

import json
import os
import re
from pathlib import Path

import msgspec

from minds_reports.model import FORMAT, Run

_SURROGATE = re.compile(r"[\ud800-\udfff]")


def encode_run(run: Run) -> bytes:
    try:
        compact = msgspec.json.encode(run)
    except UnicodeEncodeError:
        # Strict parsers refuse a lone surrogate even as an escape, so it is stored as visible text.
        text = json.dumps(msgspec.to_builtins(run), ensure_ascii=False)
        compact = _SURROGATE.sub(lambda match: rf"\\u{ord(match[0]):04x}", text).encode()
    return msgspec.json.format(compact) + b"\n"


def decode_run(data: bytes) -> Run:
    """Raises ValueError with a cause that reads well after the file's name."""
    try:
        # Unlike msgspec, json copes with the byte order marks and UTF-16 that Windows shells write.
        document = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"is not JSON: {error}") from error
    version = document.get("format") if isinstance(document, dict) else None
    if type(version) is not int or version < 1:
        raise ValueError("is not a run.json: it has no `format` number")
    if version > FORMAT:
        raise ValueError(f"has format {version}, newer than {FORMAT}: upgrade minds-conformance to read it")
    try:
        return msgspec.convert(document, Run)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise ValueError(f"has a wrong field: {error}") from error


def replace_file(path: Path, content: bytes) -> None:
    """Writes a file whole or not at all, so that a full disk or a kill leaves the earlier one as it was."""
    destination = path.resolve()  # a link stays a link
    draft = destination.with_name(f".{destination.name}.{os.getpid()}")
    try:
        draft.write_bytes(content)
        draft.replace(destination)
    except OSError as error:
        draft.unlink(missing_ok=True)
        raise OSError(error.errno, error.strerror, str(path)) from None
