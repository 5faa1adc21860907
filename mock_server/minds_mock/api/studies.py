"""A question to a Study chat, which every ready member of its Audiences answers."""

from minds_mock.api.access import writable_chat
from minds_mock.api.call import Call, Json, Result
from minds_mock.api.generation import Question, generate, reserved
from minds_mock.errors import study_not_ready
from minds_mock.ids import as_uuid, digest
from minds_mock.models.survey import classify, overall, value_of
from minds_mock.models.words import shorten
from minds_mock.state.chat import Chat

MAX_TITLE = 200


async def ask_study(call: Call, chat: Chat, question: Question) -> Result:
    members = {audience_id: call.sandbox.members(audience_id) for audience_id in chat.audience_ids}
    everyone = {mind.id: mind for minds in members.values() for mind in minds}
    states = {mind.training for mind in everyone.values()}
    if states & {"queued", "running"}:
        return 202, _receipt(call, chat, "preparing" if "running" in states else "queued")
    ready = [mind for mind in everyone.values() if mind.training == "completed"]
    if not ready or call.fault("not_ready"):
        raise study_not_ready()

    title = shorten(question.text, MAX_TITLE)
    survey = question.options.survey = classify(question.text)
    with reserved(call, len(ready)) as replies:
        chat.add_question(question.text)
        question.recall(chat.memory.context())
        for mind in ready:
            prompt, said = await generate(call, mind, question)
            value = said.value or value_of(survey, said.content, prompt.turn_seed)
            replies.append({"value": value, "persona": mind.name, "message": said.content})
        # One turn for the whole Study, or a large Audience would push everything else out of the window.
        writable_chat(call).add_answer("", "\n".join(reply["message"] for reply in replies))

    answers = {mind.id: reply for mind, reply in zip(ready, replies, strict=True)}
    results = [
        {
            "audience": call.sandbox.directory.audiences[audience_id].name,
            "value": overall([answer["value"] for answer in given]),
            "answers": given,
        }
        for audience_id, minds in members.items()
        if (given := [answers[mind.id] for mind in minds if mind.id in answers])
    ]
    body: Json = {"outputData": {"title": title, "type": survey.kind, "audiences": results}}
    if len(ready) < len(everyone):
        body["leftOutMinds"] = [
            {"mindId": mind.id, "name": mind.name, "audienceId": audience_id}
            for audience_id, minds in members.items()
            for mind in minds
            if mind.id not in answers
        ]
    return 200, body


def _receipt(call: Call, chat: Chat, status: str) -> Json:
    request_id = call.body.get("clientRequestId") or as_uuid(call.new_id())
    return {
        "status": status,
        "questionBlockId": as_uuid(digest(f"{chat.id}/{request_id}")),
        "clientRequestId": request_id,
    }
