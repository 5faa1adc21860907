"""Puts a question to the members of a Study, at once or through its queue, and aggregates their answers."""

from contextlib import aclosing
from typing import Self

from msgspec.structs import replace

from minds_mock.errors import ApiError
from minds_mock.ids import uuid_from
from minds_mock.models.protocol import Message, Survey
from minds_mock.models.survey import overall, value_of
from minds_mock.models.words import shorten
from minds_mock.operations.call import Call, Events, Json
from minds_mock.operations.generation import Reservation, generate
from minds_mock.sandbox.chats import Inquiry, Study, StudyQuestion
from minds_mock.sandbox.records import Audience, Mind

MAX_TITLE = 200
OPEN_QUESTION = Survey("qualitative")


class Panel:
    """The Minds that a Study's question goes to, as they are now."""

    def __init__(self, call: Call, study: Study, asked: StudyQuestion) -> None:
        self.audiences = call.sandbox.existing_audiences(asked.audience_ids)
        self.minds: dict[str, Mind] = {}
        self.audience_of: dict[str, Audience] = {}  # the first one, for a Mind in several
        for audience in self.audiences:
            for mind in call.sandbox.existing_minds(audience.mind_ids):
                self.minds[mind.id] = mind
                self.audience_of.setdefault(mind.id, audience)
        self.ready = [mind for mind in self.minds.values() if mind.ready]
        self.preparing = [mind for mind in self.minds.values() if mind.is_preparing]
        if not self.audiences:
            raise ApiError(400, "Study has no audiences assigned")
        if not self.minds:
            raise ApiError(400, "Study audiences have no Mind members")
        if not (self.ready or self.preparing) or call.fault("not_ready"):
            raise self.not_ready(study, "no_mind_can_answer")

    @classmethod
    def polled(cls, call: Call, study: Study, asked: StudyQuestion) -> Self:
        call.sandbox.poll_members(call.sandbox.existing_audiences(asked.audience_ids))
        return cls(call, study, asked)

    def not_ready(self, study: Study, cause: str) -> ApiError:
        unready = []
        for mind in self.minds.values():
            if not mind.ready:
                unready.append(self._describe(mind) | {"trainingStatus": mind.training.status})
        return ApiError(
            409,
            "The members of the Study are still training" if self.preparing else "No member of the Study can answer",
            code="PANEL_MINDS_NOT_READY",
            cause=cause,
            studyId=study.id,
            notReadyCount=len(unready),
            failedCount=len(unready) - len(self.preparing),
            trainingCount=len(self.preparing),
            notReady=unready,
        )

    def describe_left_out(self) -> Json:
        """Returns the field that names the members whose training has failed, if there are any."""
        failed = [self._describe(mind) for mind in self.minds.values() if not (mind.ready or mind.is_preparing)]
        return {"leftOutMinds": failed} if failed else {}

    def _describe(self, mind: Mind) -> Json:
        return {"mindId": mind.id, "name": mind.name, "audienceId": self.audience_of[mind.id].id}


def block_id_of(study: Study, request_id: str) -> str:
    return uuid_from(f"{study.id}/{request_id.lower()}")


def enqueue(call: Call, study: Study, asked: StudyQuestion, panel: Panel, request_id: str) -> Json:
    """Queues a question and returns its receipt. A repeated request id gets the first receipt, and queues nothing."""
    if asked.block_id in study.receipts:
        return study.receipts[asked.block_id]
    Reservation.check(call, len(panel.ready) + len(panel.preparing))
    _add_question(call, study, asked)
    receipt: Json = {"status": "queued", "questionBlockId": asked.block_id, "clientRequestId": request_id}
    if panel.preparing:
        receipt |= {"status": "preparing", "waitingFor": len(panel.preparing)}
        asked.is_due = True
    study.queue[asked.block_id] = asked
    study.receipts[asked.block_id] = receipt | panel.describe_left_out()
    return study.receipts[asked.block_id]


async def work_on_queue(call: Call, study: Study) -> None:
    """Answers the queued questions that can be answered. Each request that shows a Study's messages calls this."""
    if not study.queue:
        return
    await call.spend_delay()
    call.sandbox.poll_members(call.sandbox.existing_audiences(study.audience_ids))
    for asked in list(study.queue.values()):
        if not asked.is_due:
            asked.is_due = True
        elif asked.block_id in study.queue:  # or another poll has taken it meanwhile
            await _answer_queued(replace(call, user=asked.asker, operation=asked.operation), study, asked)


async def answer_now(call: Call, study: Study, asked: StudyQuestion, panel: Panel) -> Json:
    """Has every ready member answer, and returns the API's `outputData`."""
    with Reservation(call, len(panel.ready)) as reservation:
        async with aclosing(answer_events(call, study, asked, panel, reservation)) as events:
            *_, result = [event async for event in events]
    output: Json = result["outputData"]
    return output


async def answer_events(
    call: Call, study: Study, asked: StudyQuestion, panel: Panel, reservation: Reservation
) -> Events:
    """Has every ready member answer, and gives the events of the API's stream from the first answer to the result."""
    if study.queue.pop(asked.block_id, None) is None:
        _add_question(call, study, asked)
    survey = asked.question.options.survey or OPEN_QUESTION
    shared = replace(asked.question, messages=_remembered(study, asked), background=study.memory.background())
    answers = {}
    for mind in panel.ready:
        prompt, answer = await generate(call, mind, _question_for(mind, shared, study, asked))
        reservation.use()
        value = answer.value or value_of(survey, answer.content, prompt.turn_seed)
        answers[mind.id] = {"value": value, "persona": mind.name, "message": answer.content}
        yield _answer_event(mind, panel.audience_of[mind.id], answer.content)
    yield {"type": "aggregating"}
    if study.id not in call.sandbox.chats:
        raise ApiError(404, "Study not found", "The Study was deleted while its members were answering")
    output = {
        "title": shorten(asked.question.text, MAX_TITLE),
        "type": survey.kind,
        "audiences": _aggregate(panel, answers),
    }
    study.add_answers(asked, output, {mind_id: answer["message"] for mind_id, answer in answers.items()})
    yield {"type": "result", "outputData": output, "outputType": "bar"}


async def _answer_queued(call: Call, study: Study, asked: StudyQuestion) -> None:
    try:
        panel = Panel(call, study, asked)
        if not panel.preparing:
            await answer_now(call, study, asked, panel)
    except ApiError as error:
        study.queue.pop(asked.block_id, None)
        study.add_failure(asked, error)
    except BaseException:  # the poll was cancelled; the next one starts again
        study.queue[asked.block_id] = asked
        raise


def _add_question(call: Call, study: Study, asked: StudyQuestion) -> None:
    study.add_question(asked)
    if study.id in call.sandbox.chats:
        call.sandbox.mark_as_changed(study)


def _remembered(study: Study, asked: StudyQuestion) -> list[Message]:
    """Returns the chat's latest messages with the question last, though a queued one may have been overtaken."""
    window = study.memory.window()
    question = Message("user", asked.question.text)
    return window if window[-1] == question else [*window, question]


def _question_for(mind: Mind, shared: Inquiry, study: Study, asked: StudyQuestion) -> Inquiry:
    if asked.own_answers is None:
        return shared
    messages = [*study.own_answers(mind.id, asked.own_answers), Message("user", shared.text, asked.files)]
    return replace(shared, messages=messages, background=list(study.memory.notes))


def _answer_event(mind: Mind, audience: Audience, text: str) -> Json:
    return {
        "type": "answer",
        "mindId": mind.id,
        "mindName": mind.name,
        "discipline": mind.discipline,
        "profileImageUrl": mind.image_url,
        "audienceId": audience.id,
        "audienceName": audience.name,
        "answer": text,
    }


def _aggregate(panel: Panel, answers: dict[str, dict[str, str]]) -> list[Json]:
    results = []
    for audience in panel.audiences:
        given = [answers[mind_id] for mind_id in audience.mind_ids if mind_id in answers]
        if given:
            value = overall([answer["value"] for answer in given])
            results.append({"audience": audience.name, "value": value, "answers": given})
    return results
