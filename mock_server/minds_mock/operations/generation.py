"""One Mind's turn, on any route: the checks before it, its prompt, and the body that its answer becomes."""

from collections.abc import Sequence
from typing import Self

from msgspec import UNSET
from msgspec.structs import replace

from minds_mock import errors
from minds_mock.ids import digest
from minds_mock.models.protocol import (
    Answer,
    CapabilityError,
    ModelError,
    Passage,
    Prompt,
    RequestError,
    last_user_position,
)
from minds_mock.models.scripted import ScriptedModel
from minds_mock.models.words import shorten
from minds_mock.operations.call import Call, Json
from minds_mock.sandbox.chats import Inquiry
from minds_mock.sandbox.journal import Generation
from minds_mock.sandbox.records import Mind

IMAGES = "/images"
MAX_JOURNALLED = 2 * 2**20  # characters of context in one entry; a Study repeats its context for every member
SHORTENED = 200  # characters of each passage that are journalled beyond that


class Reservation:
    """Holds responses of the caller's plan for a `with` block. Those that it does not use are refunded."""

    def __init__(self, call: Call, responses: int) -> None:
        self._meter = call.meter
        self._unused = responses
        if call.fault("metering_down"):
            raise errors.metering_down()
        if call.fault("plan_limit"):
            used = self._meter.responses
            raise errors.plan_limit("responses", call.account.plan, used, used)

    @classmethod
    def check(cls, call: Call, responses: int) -> None:
        """Refuses if the plan cannot pay for these responses, but holds none."""
        with cls(call, responses):
            pass

    def __enter__(self) -> Self:
        self._meter.reserve(self._unused)
        return self

    def __exit__(self, *_: object) -> None:
        self._meter.refund(self._unused)

    def use(self) -> None:
        self._unused -= 1


def ready_minds(call: Call, minds: Sequence[Mind]) -> list[Mind]:
    """Returns the Minds if all can answer. The refusal shows the state of their training, so this is a poll."""
    if call.fault("not_ready"):
        raise errors.mind_not_ready(minds[0].id, "running")
    polled = [call.sandbox.poll(mind) for mind in minds]
    for mind in polled:
        if not mind.ready:
            raise errors.mind_not_ready(mind.id, mind.training.status)
    return polled


def build_prompt(call: Call, mind: Mind, question: Inquiry) -> Prompt:
    prompt = Prompt(
        mind=mind.persona(),
        messages=question.messages,
        options=question.options,
        background=question.background,
        retrieved=mind.knowledge.library.search(question.text),
        seed=call.sandbox.seed,
    )
    if question.knowledge_only or mind.source_policy == "knowledge_only":
        asked_at = last_user_position(question.messages)
        prompt.knowledge_only = True
        prompt.messages = [question.messages[asked_at]] if asked_at >= 0 else []
        prompt.background = []
        prompt.options = replace(question.options, tools=[], must_call=False, images=False)
    elif not prompt.retrieved and has_web_search(call):
        prompt.retrieved = call.sandbox.web.search(question.text)
    return prompt


def has_web_search(call: Call) -> bool:
    workspace = call.account.workspace
    return workspace is None or call.sandbox.workspaces[workspace].web_search


async def generate(call: Call, mind: Mind, question: Inquiry) -> tuple[Prompt, Answer]:
    """Has a script or the model answer, and notes the turn for the journal."""
    prompt = build_prompt(call, mind, question)
    generation = _note_generation(call, prompt)
    await call.spend_delay()
    _check_model(call, mind, prompt, question)
    model = ScriptedModel(call.sandbox.scripts, call.operation, call.model)
    try:
        return prompt, await model.answer(prompt)
    except ModelError as error:
        generation.error = str(error)
        raise _as_api_error(error) from None
    finally:
        generation.script = model.script_id
        generation.why_unscripted = model.why_unscripted


def reply_body(call: Call, prompt: Prompt, answer: Answer, message_id: str) -> Json:
    body: Json = {"messageId": message_id, "content": answer.content}
    if answer.parsed is not UNSET:
        body["parsed"] = answer.parsed
    for position, tool_call in enumerate(answer.tool_calls):
        call_id = tool_call.id or "call_" + digest(f"{message_id}/{position}")[:24]
        written = {"id": call_id, "name": tool_call.name, "arguments": tool_call.arguments}
        body.setdefault("tool_calls", []).append(written)
    metadata: Json = {}
    if answer.citations:
        metadata["ragCitations"] = answer.citations
    if answer.picture:
        metadata["images"] = [_describe_image(call, answer.picture, message_id)]
    if prompt.knowledge_only:
        metadata["sourcePolicy"] = "knowledge_only"
        metadata["knowledgeRetrieval"] = _describe_retrieval(prompt)
    if metadata:
        body["metadata"] = metadata
    return body


def image_url(call: Call, name: str) -> str:
    """Returns the address of a plain PNG that the mock serves."""
    return f"{call.public_url()}{IMAGES}/{name}.png"


def _note_generation(call: Call, prompt: Prompt) -> Generation:
    question = prompt.question
    context = prompt.context + [chunk.passage for chunk in prompt.retrieved]
    call.journalled_characters += len(question) + sum([len(passage.text) for passage in context])
    if call.journalled_characters > MAX_JOURNALLED:
        question = shorten(question, SHORTENED)
        context = [Passage(passage.source, shorten(passage.text, SHORTENED), passage.title) for passage in context]
    generation = Generation(prompt.mind.id, prompt.options.model, question, context)
    call.generations.append(generation)
    return generation


def _check_model(call: Call, mind: Mind, prompt: Prompt, question: Inquiry) -> None:
    options = prompt.options
    cannot_be_forced = options.must_call and options.model in call.sandbox.world.models.without_tools
    if cannot_be_forced or call.fault("unsupported_capability"):
        raise errors.unsupported_capability()
    if question.model_is_down:
        raise errors.connection_failed()
    if mind.failing or call.fault("generation_error"):
        raise errors.generation_failed()


def _as_api_error(error: ModelError) -> errors.ApiError:
    if isinstance(error, RequestError):
        return errors.invalid(error.field, error.reason)
    if isinstance(error, CapabilityError):
        return errors.unsupported_capability()
    return errors.generation_failed()


def _describe_retrieval(prompt: Prompt) -> Json:
    titles = dict.fromkeys(chunk.passage.title for chunk in prompt.retrieved)
    return {
        "status": "grounded" if prompt.retrieved else "fallback",
        "retrievalAttempted": bool(prompt.question),
        "chunksFound": len(prompt.retrieved),
        "sourceCount": len(titles),
        "sources": [{"title": title, "sourceType": "mind_knowledge"} for title in titles],
    }


def _describe_image(call: Call, subject: str, message_id: str) -> Json:
    image_id = "img_" + digest(message_id)[:12]
    return {
        "id": image_id,
        "url": image_url(call, image_id),
        "filename": f"{image_id}.png",
        "description": subject,
        "source": "generated",
    }
