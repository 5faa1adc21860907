"""Messages to a chat: notes, and questions to one Mind or several."""

import asyncio

from minds_mock.api.access import writable_chat
from minds_mock.api.call import Call, Result
from minds_mock.api.generation import Question, check_ready, generate, reply_body, reserved
from minds_mock.api.models import chat_model
from minds_mock.api.moderator import choose_speakers
from minds_mock.api.options import read_options
from minds_mock.api.studies import ask_study
from minds_mock.minds.memory import REFRESH_AFTER, Memory, fall_back, summarise
from minds_mock.models.protocol import Options
from minds_mock.state.chat import Chat


async def send_message(call: Call) -> Result:
    body = call.body
    text: str = body.get("message") or body["content"]
    model = chat_model(call)
    options = await read_options(body)
    chat = writable_chat(call)
    if body.get("role") == "system":
        return 200, {"messageId": chat.add_note(text), "role": "system"}
    if len(chat.mind_ids) != 1:
        options = Options(user_name=options.user_name)  # tools and formats are checked, but not applied
    question = Question(text, options, model)
    result = await (ask_study if chat.audience_ids else _ask_minds)(call, chat, question)
    _refresh_summary(call, chat.memory)
    return result


async def _ask_minds(call: Call, chat: Chat, question: Question) -> Result:
    minds = call.sandbox.minds(chat.mind_ids)
    check_ready(call, minds)
    speakers = choose_speakers(minds, question.text, chat.speakers)
    with reserved(call, len(speakers)) as replies:
        chat.add_question(question.text)
        question.recall(chat.memory.context())
        for mind in speakers:
            prompt, said = await generate(call, mind, question)
            writable_chat(call)  # it may have been deleted while the Mind was thinking
            replies.append(reply_body(call, prompt, said, chat.add_answer(mind.id, said.content)))
    if len(minds) == 1:
        return 200, replies[0]
    return 200, {
        "messages": [
            {**reply, "mind": {"id": mind.id, "name": mind.name}} for mind, reply in zip(speakers, replies, strict=True)
        ]
    }


def _refresh_summary(call: Call, memory: Memory) -> None:
    """In the background: it neither delays the reply nor fails it."""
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
