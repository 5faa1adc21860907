"""Stateless completions."""

from msgspec import field

from minds_mock.errors import generation_failed, invalid
from minds_mock.models.protocol import Passage, last_user_position
from minds_mock.operations.access import usable_mind
from minds_mock.operations.call import Call, Events, Json, Result
from minds_mock.operations.connections import ConnectionChoice, chosen_connection
from minds_mock.operations.generation import Reservation, generate, ready_minds, reply_body
from minds_mock.operations.history import History, SentMessage
from minds_mock.operations.options import GenerationRequest, read_options
from minds_mock.sandbox.chats import Inquiry
from minds_mock.sandbox.records import Mind
from minds_openapi.spec import api_spec

_FIELDS = api_spec().schema("CompletionRequest")["properties"]
MAX_ATTACHMENTS: int = _FIELDS["messages"]["x-max-attachments"]
LANGUAGES: list[str] = _FIELDS["language"]["enum"]
ATTACHMENTS_FIELD = "messages[].metadata.attachedFiles"


class CompletionRequest(GenerationRequest, kw_only=True, rename="camel"):
    messages: list[SentMessage] = field(default_factory=list)
    model_connection: ConnectionChoice | None = None
    language: str | None = None
    generate_image: bool = False
    parallel_tool_calls: bool = field(default=True, name="parallel_tool_calls")
    response_mode: str = "sync"
    source_policy: str = "auto"
    citation_markers: str = "inline"
    participants: list[str] = field(default_factory=list)


async def create_completion(call: Call, body: CompletionRequest) -> Result:
    history = History(body.messages)
    question = await _read_question(call, body, history)
    mind = usable_mind(call)
    question.knowledge_only = "knowledge_only" in (mind.source_policy, body.source_policy)
    if question.knowledge_only and history.attachments:
        raise invalid(ATTACHMENTS_FIELD, "expected no files under the knowledge_only policy")
    if question.knowledge_only and history.has_media_parts:
        raise invalid("messages[].content", "expected no image or file parts under the knowledge_only policy")
    (mind,) = ready_minds(call, [mind])
    history.read_attachments(call)
    if body.response_mode == "stream":
        return 200, _stream(call, mind, question)
    return 200, await _complete(call, mind, question)


async def _read_question(call: Call, body: CompletionRequest, history: History) -> Inquiry:
    if len(history.attachments) > MAX_ATTACHMENTS:
        raise invalid(ATTACHMENTS_FIELD, f"expected at most {MAX_ATTACHMENTS} files in all")
    if body.model_connection and (body.model or body.provider):
        raise invalid("modelConnection", "expected in place of model and provider, not beside them")
    options = await read_options(call, body)
    options.parallel_calls = body.parallel_tool_calls
    options.language = body.language or _language_of_locale(call)
    options.images = body.generate_image
    options.citation_markers = body.citation_markers == "inline"

    asked_at = last_user_position(history.messages)
    text = history.messages[asked_at].text if asked_at >= 0 else ""
    question = Inquiry(text=text, options=options, messages=history.messages)
    if body.participants:
        question.background.append(Passage("participants", f"The participants are {', '.join(body.participants)}."))
    if body.model_connection:
        connection = chosen_connection(
            call,
            body.model_connection,
            needs_json=options.json_format is not None,
            needs_tools=bool(body.tools),
            has_media=history.has_media_parts or any(file.is_media for _, file in history.attachments),
        )
        options.model = f"connection:{connection.id}"
        question.model_is_down = connection.failing
    return question


def _language_of_locale(call: Call) -> str:
    language: str = call.parameters.get("x-locale", "")[:2].lower()
    return language if language in LANGUAGES else "en"


async def _complete(call: Call, mind: Mind, question: Inquiry) -> Json:
    with Reservation(call, 1) as reservation:
        prompt, answer = await generate(call, mind, question)
        reservation.use()
    return reply_body(call, prompt, answer, "msg_" + call.new_id())


async def _stream(call: Call, mind: Mind, question: Inquiry) -> Events:
    if call.fault("stream_error"):
        raise generation_failed()
    yield await _complete(call, mind, question)
