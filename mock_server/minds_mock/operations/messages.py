"""Messages to a chat: notes, and questions to one Mind, to several or to a Study."""

import asyncio
from collections.abc import Sequence

from minds_mock.models.protocol import Options
from minds_mock.models.survey import classify
from minds_mock.operations.access import writable_chat
from minds_mock.operations.call import Call, Result
from minds_mock.operations.generation import Reservation, generate, ready_minds, reply_body
from minds_mock.operations.options import GenerationRequest, read_options
from minds_mock.operations.panels import Panel, answer_now, block_id_of, enqueue
from minds_mock.sandbox.chats import Chat, Inquiry, Study, StudyQuestion
from minds_mock.sandbox.memory import REFRESH_AFTER, Memory, fall_back, summarise
from minds_mock.sandbox.records import Mind
from minds_openapi.spec import api_spec

MAX_SPEAKERS: int = api_spec().schema("MultiReply")["properties"]["messages"]["maxItems"]


class MessageRequest(GenerationRequest, kw_only=True, rename="camel"):
    content: str = ""
    message: str = ""
    role: str = "user"
    client_request_id: str | None = None


async def send_message(call: Call, body: MessageRequest) -> Result:
    text = body.message or body.content
    options = await read_options(call, body)
    chat = writable_chat(call)
    if body.role == "system":
        return 200, {"messageId": chat.add_note(text), "role": "system"}
    if len(chat.mind_ids) != 1:
        options = Options(model=options.model, user_name=options.user_name)  # tools and formats were only checked
    question = Inquiry(text=text, options=options)
    if isinstance(chat, Study):
        result = await _ask_study(call, chat, question, body.client_request_id or call.new_uuid())
    else:
        result = await _ask_minds(call, chat, question)
    _refresh_summary(call, chat.memory)
    return result


async def _ask_minds(call: Call, chat: Chat, question: Inquiry) -> Result:
    minds = ready_minds(call, call.sandbox.existing_minds(chat.mind_ids))
    speakers = _choose_speakers(minds, question.text, chat.speakers)
    replies = []
    with Reservation(call, len(speakers)) as reservation:
        chat.add_turn("user", question.text)
        question.messages = chat.memory.window()
        question.background = chat.memory.background()
        for mind in speakers:
            prompt, answer = await generate(call, mind, question)
            writable_chat(call)  # it may have been deleted while the Mind was thinking
            replies.append(reply_body(call, prompt, answer, chat.add_answer(mind.id, answer.content)))
            reservation.use()
    if len(chat.mind_ids) == 1:
        return 200, replies[0]
    for mind, reply in zip(speakers, replies, strict=True):
        reply["mind"] = {"id": mind.id, "name": mind.name}
    return 200, {"messages": replies}


def _choose_speakers(minds: Sequence[Mind], question: str, earlier_speakers: Sequence[str]) -> list[Mind]:
    """Picks those who are addressed by name, or else everyone. Whoever has waited longest goes first."""
    spoke_at = {mind_id: position for position, mind_id in enumerate(earlier_speakers)}
    addressed = [mind for mind in minds if mind.name in question]
    return sorted(addressed or minds, key=lambda mind: spoke_at.get(mind.id, -1))[:MAX_SPEAKERS]


async def _ask_study(call: Call, study: Study, question: Inquiry, request_id: str) -> Result:
    question.options.survey = classify(question.text)
    asked = StudyQuestion(
        question=question,
        block_id=block_id_of(study, request_id),
        audience_ids=study.audience_ids,
        asker=call.user,
        operation=call.operation,
    )
    panel = Panel.polled(call, study, asked)
    if panel.preparing:
        return 202, enqueue(call, study, asked, panel, request_id)
    output = study.queued_output(asked.block_id) or await answer_now(call, study, asked, panel)
    return 200, {"outputData": output, **panel.describe_left_out()}


def _refresh_summary(call: Call, memory: Memory) -> None:
    """Summarises in the background, so that it neither delays the reply nor fails it."""
    if len(memory.uncovered()) < REFRESH_AFTER:
        return
    write = fall_back if call.fault("summary_failure") else summarise
    slow = call.fault("summary_delay")
    loop = asyncio.get_running_loop()

    def start() -> None:
        basis, turns = memory.summary, memory.uncovered()
        if turns and slow:
            loop.call_later(slow.seconds, memory.store, write(basis, turns), basis)
        elif turns:
            memory.store(write(basis, turns), basis)

    loop.call_soon(start)
