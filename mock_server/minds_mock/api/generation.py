"""One Mind's turn, on any route: the checks before it, what it may see, and the body that it becomes."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from msgspec import UNSET, Struct
from msgspec.structs import replace

from minds_fixtures.model import Mind
from minds_mock import errors
from minds_mock.api.call import Call, Json
from minds_mock.ids import digest
from minds_mock.models.protocol import (
    Answer,
    CapabilityError,
    Chunk,
    Message,
    ModelError,
    Options,
    Passage,
    Persona,
    Prompt,
    RequestError,
)
from minds_mock.state.journal import Generation

IMAGES = "/images"


class Question(Struct):
    text: str
    options: Options
    model: str
    messages: list[Message] = []
    background: list[Passage] = []
    knowledge_only: bool = False
    model_is_down: bool = False

    def recall(self, context: list[Passage]) -> None:
        """Takes the messages and the background from a chat's memory."""
        for passage in context:
            if passage.source in ("user", "assistant"):
                self.messages.append(Message("user" if passage.source == "user" else "assistant", passage.text))
            else:
                self.background.append(passage)


def check_ready(call: Call, minds: Sequence[Mind]) -> None:
    if call.fault("not_ready"):
        raise errors.mind_not_ready(minds[0].id, "running")
    for mind in minds:
        if mind.training != "completed":
            raise errors.mind_not_ready(mind.id, mind.training)


@contextmanager
def reserved(call: Call, responses: int) -> Iterator[list[Json]]:
    """Reserves responses on the plan. Those that the block does not add to the list are refunded."""
    meter = call.meter
    if call.fault("metering_down"):
        raise errors.metering_down()
    if call.fault("plan_limit"):
        raise errors.plan_limit("responses", meter.account.plan, meter.responses, meter.responses)
    meter.reserve(responses)
    replies: list[Json] = []
    try:
        yield replies
    finally:
        meter.refund(responses - len(replies))


async def generate(call: Call, mind: Mind, question: Question) -> tuple[Prompt, Answer]:
    restricted = question.knowledge_only or mind.source_policy == "knowledge_only"
    prompt = _prompt(call, mind, question, restricted)
    seen = prompt.context + [found.passage for found in prompt.retrieved]
    record = Generation(mind.id, question.model, question.text, seen)
    call.generations.append(record)
    await call.linger()
    _check_model(call, mind, prompt, question)
    scripted = None
    if call.sandbox.scripts.queue:
        record.script, scripted, record.why_unscripted = call.sandbox.scripts.take(prompt, call.operation)
    try:
        return prompt, scripted or await call.model.answer(prompt)
    except RequestError as error:
        raise errors.invalid(error.field, error.reason) from None
    except CapabilityError:
        raise errors.unsupported_capability() from None
    except ModelError:
        raise errors.generation_failed() from None


def reply_body(call: Call, prompt: Prompt, said: Answer, message_id: str) -> Json:
    body: Json = {"messageId": message_id, "content": said.content}
    if said.parsed is not UNSET:
        body["parsed"] = said.parsed
    if said.tool_calls:
        body["tool_calls"] = [
            {
                "id": each.id or "call_" + digest(f"{message_id}/{at}")[:24],
                "name": each.name,
                "arguments": each.arguments,
            }
            for at, each in enumerate(said.tool_calls)
        ]
    metadata: Json = {}
    if said.citations:
        metadata["ragCitations"] = said.citations
    if said.picture:
        metadata["images"] = [_image(call, said.picture, message_id)]
    if prompt.knowledge_only:
        metadata |= {"sourcePolicy": "knowledge_only", "knowledgeRetrieval": _retrieval(prompt.retrieved)}
    if metadata:
        body["metadata"] = metadata
    return body


def _prompt(call: Call, mind: Mind, question: Question, restricted: bool) -> Prompt:
    sandbox, options = call.sandbox, question.options
    retrieved = sandbox.directory.knowledge(mind).search(question.text)
    messages, background = question.messages, question.background
    options = replace(options, model=question.model)
    if restricted:
        messages, background = [Message("user", question.text)] if question.text else [], []
        options = replace(options, tools=[], must_call=False, images=False)
    elif not retrieved and _has_web_search(call):
        retrieved = sandbox.directory.web.search(question.text)
    return Prompt(
        mind=Persona(
            id=mind.id,
            name=mind.name,
            discipline=mind.discipline,
            description=mind.persona,
            voice=mind.voice,
            language=mind.language,
        ),
        messages=messages,
        options=options,
        background=background,
        retrieved=retrieved,
        knowledge_only=restricted,
        seed=sandbox.seed,
    )


def _has_web_search(call: Call) -> bool:
    workspace = call.meter.account.workspace
    return workspace is None or call.sandbox.workspaces[workspace].web_search


def _check_model(call: Call, mind: Mind, prompt: Prompt, question: Question) -> None:
    cannot_call = prompt.options.must_call and question.model in call.sandbox.world.models.without_tools
    if cannot_call or call.fault("unsupported_capability"):
        raise errors.unsupported_capability()
    if question.model_is_down:
        raise errors.connection_failed()
    streamed = call.body.get("responseMode") == "stream" and call.operation == "createCompletion"
    if mind.failing or call.fault("generation_error") or (streamed and call.fault("stream_error")):
        raise errors.generation_failed()


def _retrieval(retrieved: list[Chunk]) -> Json:
    titles = list(dict.fromkeys(found.passage.title for found in retrieved))
    return {
        "status": "grounded" if retrieved else "fallback",
        "retrievalAttempted": True,
        "chunksFound": len(retrieved),
        "sourceCount": len(titles),
        "sources": [{"title": title, "sourceType": "document"} for title in titles],
    }


def _image(call: Call, subject: str, message_id: str) -> Json:
    image_id = "img_" + digest(message_id)[:12]
    host = call.headers.get(b"host", b"localhost").decode("latin-1")
    return {
        "id": image_id,
        "url": f"http://{host}{IMAGES}/{image_id}.png",
        "filename": f"{image_id}.png",
        "description": subject,
        "source": "generated",
    }
