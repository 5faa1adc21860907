"""The key's account, and importing files into its storage."""

import mimetypes
from pathlib import PurePosixPath
from urllib.parse import unquote

from msgspec import Struct

from minds_fixtures.model import Upload
from minds_mock.errors import ApiError
from minds_mock.ids import digest
from minds_mock.operations.call import Call, Json, Result
from minds_mock.operations.files import UPLOADS, file_at, is_public_url, stored_file


class FileToImport(Struct):
    url: str
    name: str = ""
    type: str = ""
    id: str | None = None


class ImportRequest(Struct):
    files: list[FileToImport]


async def get_account(call: Call) -> Result:
    return 200, {"id": call.user_id}


async def import_uploads(call: Call, body: ImportRequest) -> Result:
    uploads = [_copy(call, file, number) for number, file in enumerate(body.files, 1)]
    described = []
    for file, upload in zip(body.files, uploads, strict=True):
        call.sandbox.uploads.put(upload.path, upload)
        described.append(_describe(file, upload))
    return 200, {"data": {"files": described}}


def _copy(call: Call, file: FileToImport, number: int) -> Upload:
    """Returns the file as it is to be stored. One that is in the caller's storage already stays where it is."""
    if not file.url:
        raise ApiError(400, f"Study asset {number} has no URL")
    source = stored_file(call, file.url) if file.url.startswith("chat/") else file_at(call, file.url)
    if source.path and source.owner != call.user:
        raise ApiError(403, "Upload access denied", f"Study asset {number} is another account's upload")
    if source.path in call.sandbox.uploads:
        return source
    if source.processing != "ok":
        raise ApiError(400, f"Study asset {number} could not be downloaded")
    if not source.text and not is_public_url(file.url):
        raise ApiError(400, f"Study asset {number} is not at a public HTTP or HTTPS URL")
    content_id = digest(source.text or file.url)  # the URL stands for content that the fixtures do not have
    return Upload(path=f"chat/{call.user_id}/{content_id}", text=source.text, owner=call.user)


def _name_of(file: FileToImport) -> str:
    return file.name or unquote(file.url.partition("?")[0].rpartition("/")[2]) or "file"


def _media_type_of(name: str) -> str:
    return mimetypes.types_map.get(PurePosixPath(name).suffix.lower(), "application/octet-stream")


def _describe(file: FileToImport, upload: Upload) -> Json:
    name = _name_of(file)
    media_type = file.type or _media_type_of(name)
    described = {"name": name, "path": upload.path, "url": UPLOADS + upload.path, "mimeType": media_type}
    if file.id is not None:
        described["id"] = file.id
    return described
