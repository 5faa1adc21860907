"""Reads a request for an operation: its parameters and its body, checked against the spec and given their types."""

import re
import zlib
from collections.abc import Callable
from typing import Any, get_args, get_type_hints

import msgspec
from msgspec import Struct
from starlette.requests import Request
from starlette.types import Receive, Scope

from minds_mock.errors import ApiError, invalid, quoted
from minds_mock.http.bodies import decode_form, decode_json, read_body
from minds_mock.http.validation import Validator
from minds_openapi.spec import Json, Operation, Schema

DEFAULT_MAX_BYTES = 2**20
JSON_TYPE = "application/json"
FORM_TYPE = "multipart/form-data"

_INTEGER = re.compile(r"-?[0-9]{1,100}")
_DECIMAL = re.compile(r"-?[0-9]{1,100}\.[0-9]+")
_FORWARDED = re.compile(r'\b(proto|host)="?([^";,]+)', re.IGNORECASE)


class ApiRequest(Request):
    """A request, with its headers in a dictionary."""

    def __init__(self, scope: Scope, receive: Receive) -> None:
        super().__init__(scope, receive)
        headers: list[tuple[bytes, bytes]] = scope["headers"]
        self.header_values = {name.decode("latin-1"): value.decode("latin-1") for name, value in headers}

    @property
    def sent_path(self) -> str:
        """The path before any alias was resolved."""
        path: str = self.scope.get("sent_path") or self.scope["path"]
        return path

    def public_url(self) -> str:
        """Returns the mock's address as the client knows it, also behind a proxy."""
        if configured := self.scope.get("public_url"):
            return str(configured)
        forwarded = {name.lower(): value for name, value in _FORWARDED.findall(self._first_hop("forwarded"))}
        scheme = forwarded.get("proto") or self._first_hop("x-forwarded-proto") or self.scope["scheme"]
        host = forwarded.get("host") or self._first_hop("x-forwarded-host") or self._first_hop("host") or "localhost"
        return f"{scheme}://{host}{self._first_hop('x-forwarded-prefix').rstrip('/')}"

    def _first_hop(self, header: str) -> str:
        return self.header_values.get(header, "").partition(",")[0].strip()


class Payload(Struct):
    """What a request carries, as far as it could be read."""

    raw: bytes = b""  # for a form, a summary as JSON
    is_json: bool = False  # `raw` can be decoded
    value: Any = None  # the decoded JSON
    body: Any = None  # the same as the handler's type, or a `Form`
    parameters: Json = {}
    error: ApiError | None = None  # held back, since a bad key or a rate limit comes first


class _Parameter:
    def __init__(self, definition: Json) -> None:
        self.name: str = definition["name"]
        self.location: str = definition["in"]
        self.required: bool = definition.get("required", False)
        self.schema: Schema = definition.get("schema", {})
        self._validator = Validator(self.schema, self.name)

    def read(self, request: ApiRequest) -> Any:
        """Returns the parameter's value, its default, or None."""
        if self.location == "path":
            text = request.path_params[self.name]
        elif self.location == "header":
            text = request.header_values.get(self.name.lower())
        elif self.location == "cookie":
            text = request.cookies.get(self.name)
        else:
            text = request.query_params.get(self.name)
        if text is None:
            if self.required:
                raise invalid(self.name, f"this {self.location} parameter is required")
            return self.schema.get("default")
        value = self._convert(text)
        self._validator.check(value)
        return value

    def _convert(self, text: str) -> Any:
        kind = self.schema.get("type")
        if kind in ("integer", "number") and _INTEGER.fullmatch(text):
            return int(text)
        if kind == "number" and _DECIMAL.fullmatch(text):
            return float(text)
        if kind == "boolean" and text.lower() in ("true", "false"):
            return text.lower() == "true"
        return text


class RequestReader:
    """Reads the requests of one operation. The type of the handler's parameter `body` is what a JSON body becomes."""

    def __init__(self, operation: Operation, handler: Callable[..., Any]) -> None:
        self._operation = operation
        self._limit = operation.max_bytes or DEFAULT_MAX_BYTES
        self._parameters = [_Parameter(definition) for definition in operation.parameters]
        self.takes_body = operation.body is not None or operation.form is not None
        self._form_validator = Validator(operation.form or {})
        self._json_validator = Validator(operation.body or {})
        self._field_types: dict[str, Validator] = {}
        if operation.body and operation.body.get("x-skips-wrong-types"):
            self._json_validator = Validator({"type": "object"})
            for name, schema in operation.body["properties"].items():
                self._field_types[name] = Validator({"type": schema["type"]})
        self._body_type = get_type_hints(handler).get("body", Any)
        if operation.form is not None and operation.body is not None:
            self._body_type = get_args(self._body_type)[0]  # of `SomeRequest | Form`

    async def read(self, request: ApiRequest) -> Payload:
        payload = Payload()
        try:
            if self.takes_body:
                payload.raw = await read_body(request, request.header_values.get("content-length", ""), self._limit)
                await self._decode(request, payload)
            for parameter in self._parameters:
                value = parameter.read(request)
                if value is not None:
                    payload.parameters[parameter.name] = value
        except ApiError as error:
            payload.error = error.with_traceback(None)
        return payload

    async def _decode(self, request: ApiRequest, payload: Payload) -> None:
        operation = self._operation
        media_type = request.header_values.get("content-type", JSON_TYPE).partition(";")[0].strip().lower()
        if not payload.raw and not operation.body_required:
            payload.body = self._typed({})
        elif media_type == JSON_TYPE and operation.body is not None:
            payload.value, payload.raw = decode_json(payload.raw)
            payload.is_json = True
            payload.body = self._typed(payload.value)
        elif media_type == FORM_TYPE and operation.form is not None:
            await self._decode_form(request, payload)
        else:
            raise self._wrong_media_type(media_type)

    def _typed(self, value: Any) -> Any:
        self._json_validator.check(value)
        if self._field_types:
            value = dict(value)
            for name, validator in self._field_types.items():
                if name in value and not validator.accepts(value[name]):
                    del value[name]
        try:
            return msgspec.convert(value, self._body_type, strict=False)  # not strict, so that 2.0 is an integer
        except msgspec.ValidationError as error:
            raise invalid("body", str(error)) from None

    async def _decode_form(self, request: ApiRequest, payload: Payload) -> None:
        form = await decode_form(request, payload.raw)
        # The journal and the ids need neither the files' content nor the random boundary.
        summary: Json = dict(form.fields)
        for name, file in form.files.items():
            size, checksum = len(file.content), zlib.crc32(file.content)
            summary[name] = {"filename": file.name, "contentType": file.media_type, "size": size, "crc32": checksum}
        payload.raw, payload.is_json, payload.body = msgspec.json.encode(summary), True, form
        self._form_validator.check(form.fields | {name: file.name for name, file in form.files.items()})

    def _wrong_media_type(self, media_type: str) -> ApiError:
        wanted = JSON_TYPE if self._operation.form is None else f"{JSON_TYPE} or {FORM_TYPE}"
        status = 415 if "415" in self._operation.responses else 400
        return ApiError(status, f"Content-Type: expected {wanted}, got {quoted(media_type)}")
