"""Finds the text behind a link, a URL or a storage path. Nothing is ever fetched: the fixtures stand for the web."""

import ipaddress
from urllib.parse import parse_qs, unquote, urlsplit

from msgspec import Struct

from minds_fixtures.model import CHAT_FILES, Upload
from minds_mock.errors import ApiError
from minds_mock.models.protocol import Passage
from minds_mock.models.words import shorten
from minds_mock.operations.access import may_read
from minds_mock.operations.call import Call
from minds_mock.sandbox.chats import Study
from minds_mock.sandbox.template import processed_text

UPLOADS = "/api/uploads/"  # an imported file's URL is this and its path
MAX_TITLE = 120
MEDIA_TYPES = ("image/", "audio/", "video/")
MEDIA_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".mp3", ".wav", ".m4a", ".mp4", ".mov", ".webm")


class Attachment(Struct):
    url: str = ""
    path: str = ""
    name: str = ""
    type: str = ""
    transcription: str = ""

    @property
    def address(self) -> str:
        """The URL without its query, or the path."""
        return (self.url or self.path).partition("?")[0]

    @property
    def title(self) -> str:
        return shorten(self.name or self.address, MAX_TITLE)

    @property
    def is_media(self) -> bool:
        return self.type.startswith(MEDIA_TYPES) or self.address.lower().endswith(MEDIA_SUFFIXES)

    def find(self, call: Call) -> Upload:
        return file_at(call, self.url) if self.url else stored_file(call, self.path)

    def read(self, call: Call) -> Passage:
        """Returns what a Mind gets to see. The text is empty when only the name is known."""
        upload = self.find(call)
        return Passage("file", self.transcription or processed_text(upload), self.title)


def file_at(call: Call, url: str) -> Upload:
    """Returns the file that a URL names. One that the fixtures do not know has no text."""
    address, _, query = url.partition("?")
    if CHAT_FILES in address:
        path = unquote(address.partition(CHAT_FILES)[2])
        upload = call.sandbox.uploads.get(path)
        if upload and upload.signature and parse_qs(query).get("token") == [upload.signature]:
            return upload
        return stored_file(call, path)
    if UPLOADS + "chat/" in address:
        return stored_file(call, unquote(address.partition(UPLOADS)[2]))
    for key in (url, address):
        upload = call.sandbox.uploads.get(key)
        if upload and upload.url:
            return upload
        if key in call.sandbox.world.web:
            return Upload(url=url, text=call.sandbox.world.web[key])
    return Upload(url=url)


def stored_file(call: Call, path: str) -> Upload:
    """Returns the upload at a storage path, if the caller has a right to it."""
    upload = call.sandbox.uploads.get(path)
    if upload and upload.path and (upload.owner == call.user or _is_shared_by_a_study(call, path)):
        return upload
    if upload is None and path.startswith(f"chat/{call.user_id}/") and ".." not in path.split("/"):
        return Upload(path=path, owner=call.user, processing="failure")  # allowed, but there is nothing to download
    raise ApiError(403, "Upload access denied")


def is_public_url(url: str) -> bool:
    """Whether the live service would download it. It refuses private addresses."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    if parts.scheme not in ("http", "https") or not parts.hostname:
        return False
    try:
        return ipaddress.ip_address(parts.hostname).is_global
    except ValueError:
        return "." in parts.hostname and not parts.hostname.endswith((".localhost", ".local", ".internal"))


def _is_shared_by_a_study(call: Call, path: str) -> bool:
    for chat in call.sandbox.chats.values():
        if isinstance(chat, Study) and path in chat.shared_paths and may_read(call, chat):
            return True
    return False
