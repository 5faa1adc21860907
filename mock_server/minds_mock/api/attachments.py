"""What a Mind gets to read of an attached file. Nothing is ever fetched."""

from urllib.parse import parse_qs, unquote

from minds_fixtures.model import Upload
from minds_fixtures.target import CHAT_FILES
from minds_mock.api.access import may_read
from minds_mock.api.call import Call, Json
from minds_mock.errors import ApiError
from minds_mock.models.protocol import Passage
from minds_mock.models.words import shorten

FALLBACKS = {
    "timeout": "[Processing timeout - file may be too large]",
    "failure": "[Processing failed - file uploaded but analysis unavailable]",
}


def read_attachment(call: Call, file: Json) -> Passage:
    location: str = file.get("url") or file["path"]
    upload = _from_url(call, location) if "url" in file else _from_storage(call, location)
    text = file.get("transcription") or (processed_text(upload) if upload else "")
    return Passage("file", text, shorten(file.get("name") or location.partition("?")[0], 120))


def processed_text(upload: Upload) -> str:
    return FALLBACKS.get(upload.processing, upload.text)


def _from_url(call: Call, url: str) -> Upload | None:
    address, _, query = url.partition("?")
    _, is_chat_file, path = address.partition(CHAT_FILES)
    uploads = call.sandbox.directory.uploads
    if not is_chat_file:
        return uploads.get(url) or uploads.get(address)
    upload = uploads.get(unquote(path))
    if upload and upload.signature and parse_qs(query).get("token") == [upload.signature]:
        return upload
    return _from_storage(call, unquote(path))


def _from_storage(call: Call, path: str) -> Upload:
    upload = call.sandbox.directory.uploads.get(path)
    if upload and upload.path and (upload.owner == call.user or _shared_through_a_study(call, upload)):
        return upload
    own_folder = f"chat/{call.meter.account.id or call.user}/"
    if upload is None and path.startswith(own_folder) and ".." not in path.split("/"):
        return Upload(path=path, processing="failure")  # allowed, but there is nothing to download
    raise ApiError(403, "Upload access denied")


def _shared_through_a_study(call: Call, upload: Upload) -> bool:
    world = call.sandbox.world
    return any(
        study.owner == upload.owner and may_read(call, study) and upload in map(world.uploads.get, study.files)
        for study in world.studies.values()
    )
