"""Studies: creating and reading them, and asking their members."""

from contextlib import aclosing

from msgspec import Struct

from minds_mock.errors import ApiError, generation_failed, invalid
from minds_mock.models.protocol import Options, Passage, Survey
from minds_mock.models.survey import classify
from minds_mock.operations.access import distinct_ids, may_read, selected_audiences
from minds_mock.operations.audiences import new_audience
from minds_mock.operations.call import Call, Events, Json, Result
from minds_mock.operations.chats import check_chat_cap
from minds_mock.operations.files import Attachment, file_at
from minds_mock.operations.generation import Reservation, has_web_search
from minds_mock.operations.options import choose_model
from minds_mock.operations.panels import OPEN_QUESTION, Panel, answer_events, block_id_of, enqueue, work_on_queue
from minds_mock.operations.resources import describe_briefly, page_of, search_text, with_link_sharing
from minds_mock.sandbox.chats import Inquiry, Study, StudyMessage, StudyQuestion
from minds_mock.sandbox.records import Audience

WORDS_BY_FORM = {"concise": (5, 20), "standard": (25, 90), "expanded": (70, 180)}
OWN_ANSWERS_BY_MODE = {"none": 0, "followup_only": 1, "last5": 5}
PREVIEW_ANSWERS = 3  # for each Audience
MAX_WAITING_POLLS = 3  # they stand for the nine minutes that a stream waits
POLL_MILLISECONDS = 180_000


class AudienceConfig(Struct, rename="camel"):
    name: str
    mind_ids: list[str]


class NewStudy(Struct, rename="camel"):
    name: str
    audience_ids: list[str] = []
    audience_configs: list[AudienceConfig] = []
    is_link_sharing_enabled: bool = False


class TextAttachment(Struct):
    text: str
    name: str = "Pasted text"


class ContextLink(Struct):
    label: str = ""
    url: str = ""


class AskRequest(Struct, rename="camel"):
    question: str
    audience_ids: list[str] = []
    response_mode: str | None = None
    client_request_id: str | None = None
    source_policy: str = "auto"
    history_mode: str = "none"
    response_form: str | None = None
    disable_question_classifier: bool = False
    model: str | None = None
    provider: str | None = None
    attachments: list[Attachment] = []
    text_attachments: list[TextAttachment] = []
    links: list[ContextLink] = []
    keywords: list[ContextLink] = []


async def list_studies(call: Call) -> Result:
    wanted = search_text(call)
    found = []
    for chat in reversed(call.sandbox.chats.values()):
        if isinstance(chat, Study) and chat.owner == call.user and wanted in chat.name.casefold():
            found.append(chat)
    page, pagination = page_of(call, found)
    listed = []
    for study in page:
        await work_on_queue(call, study)
        body: Json = _describe(call, study) | {"updatedAt": study.updated_at, "messageCount": len(study.transcript)}
        for audience in body["audiences"]:
            audience["mindCount"] = len(audience["minds"])
        listed.append(body)
    return 200, {"data": listed, "pagination": pagination}


async def create_study(call: Call, body: NewStudy) -> Result:
    sandbox = call.sandbox
    audiences = selected_audiences(call, body.audience_ids)
    created = [new_audience(call, config.name, config.mind_ids) for config in body.audience_configs]
    check_chat_cap(call)
    for audience in created:
        audiences.append(sandbox.audiences.put(audience.id, audience))
    study = Study(call.new_uuid(), body.name.strip(), call.user, sandbox.storage, sandbox.clock)
    study.audience_ids = [audience.id for audience in audiences]
    if body.is_link_sharing_enabled:
        study.share_id = call.new_uuid()
        _share_by_link(call, audiences)
    sandbox.add_chat(study)
    return 201, {"data": _describe(call, study)}


async def get_study(call: Call) -> Result:
    study = _readable_study(call)
    await work_on_queue(call, study)
    messages = [_describe_message(message) for message in study.transcript.values()]
    return 200, {"data": _describe(call, study) | {"updatedAt": study.updated_at, "messages": messages}}


async def delete_study(call: Call) -> Result:
    study = _readable_study(call)
    if study.owner != call.user:
        raise ApiError(403, "Only the owner may delete a Study", code="PANEL_FORBIDDEN")
    call.sandbox.remove_chat(study)
    return 204, None


async def get_study_answers(call: Call) -> Result:
    message = _readable_study(call).transcript.get(call.parameters["messageId"])
    if message is None or message.output is None:
        raise ApiError(404, "Study response not found", "The Study has no assistant message with this id and answers")
    limit = PREVIEW_ANSWERS if call.parameters["scope"] == "preview" else None
    return 200, {"messageId": message.id, "outputData": _with_answers(message.output, limit)}


async def ask_study(call: Call, body: AskRequest) -> Result:
    study = _readable_study(call)
    request_id = body.client_request_id or call.new_uuid()
    asked = StudyQuestion(
        question=_read_question(call, body),
        block_id=block_id_of(study, request_id),
        audience_ids=_chosen_audience_ids(call, study, body.audience_ids),
        asker=call.user,
        operation=call.operation,
        files=_read_material(call, body),
        own_answers=OWN_ANSWERS_BY_MODE[body.history_mode],
    )
    panel = Panel.polled(call, study, asked)
    if body.response_mode == "queued":
        return 200, enqueue(call, study, asked, panel, request_id) | {"queuedMessage": True, "count": 1}
    if body.response_mode is None and panel.preparing and not asked.question.knowledge_only:
        return 202, enqueue(call, study, asked, panel, request_id) | {"queuedMessage": True}
    Reservation.check(call, len(panel.ready) + len(panel.preparing))  # a refusal must come before the stream opens
    return 200, _stream(call, study, asked, panel)


async def _stream(call: Call, study: Study, asked: StudyQuestion, panel: Panel) -> Events:
    polls = 0
    while panel.preparing:
        if polls == MAX_WAITING_POLLS:
            raise panel.not_ready(study, "minds_training")
        waited = polls * POLL_MILLISECONDS
        yield {"type": "minds_preparing", "waitingFor": len(panel.preparing), "retraining": 0, "waitedMs": waited}
        panel = Panel.polled(call, study, asked)
        polls += 1
    with Reservation(call, len(panel.ready)) as reservation:
        yield {"type": "start", "total": len(panel.ready)}
        if survey := asked.question.options.survey:
            yield {"type": "classification", "classification": _describe_survey(survey)}
        if call.fault("stream_error"):
            raise generation_failed()
        async with aclosing(answer_events(call, study, asked, panel, reservation)) as events:
            async for event in events:
                yield event


def _readable_study(call: Call) -> Study:
    study = call.sandbox.chats.get(call.path_id("studyId"))
    if study is None:
        raise ApiError(404, "Study not found", code="PANEL_NOT_FOUND")
    if not (may_read(call, study) if isinstance(study, Study) else study.owner == call.user):
        raise ApiError(403, "Access denied", code="PANEL_FORBIDDEN")
    if not isinstance(study, Study):
        raise ApiError(400, "This is a chat with Minds, not a Study", code="FLOW_NOT_STUDY")
    return study


def _share_by_link(call: Call, audiences: list[Audience]) -> None:
    sandbox = call.sandbox
    for audience in audiences:
        if audience.owner == call.user:
            sandbox.audiences.put(audience.id, with_link_sharing(call, audience, True))
        for mind in sandbox.existing_minds(audience.mind_ids):
            if mind.owner == call.user:
                sandbox.minds.put(mind.id, with_link_sharing(call, mind, True))


def _chosen_audience_ids(call: Call, study: Study, wanted: list[str]) -> list[str]:
    attached = [audience.id for audience in call.sandbox.existing_audiences(study.audience_ids)]
    chosen = attached
    if wanted:
        chosen = [audience_id for audience_id in distinct_ids(wanted) if audience_id in attached]
    if attached and not chosen:
        raise invalid("audienceIds", "expected at least one of the Study's Audiences")
    selected_audiences(call, chosen)  # a grant may have been withdrawn
    return chosen


def _read_question(call: Call, body: AskRequest) -> Inquiry:
    knowledge_only = body.source_policy == "knowledge_only"
    if knowledge_only and body.text_attachments:
        raise invalid("textAttachments", "expected none under the knowledge_only policy")
    if knowledge_only and body.response_mode == "queued":
        raise invalid("responseMode", "expected 'stream' under the knowledge_only policy")
    options = Options(model=choose_model(call, body.model, body.provider))
    if not body.disable_question_classifier:
        options.survey = classify(body.question)
    if body.response_form and (options.survey or OPEN_QUESTION).kind == "qualitative":
        options.words = WORDS_BY_FORM[body.response_form]
    return Inquiry(text=body.question, options=options, knowledge_only=knowledge_only)


def _read_material(call: Call, body: AskRequest) -> tuple[Passage, ...]:
    """Returns the files, pasted texts and pages that the question is about."""
    attachments = [attachment for attachment in body.attachments if attachment.address]
    unreadable = [attachment.title for attachment in attachments if attachment.find(call).processing != "ok"]
    if unreadable:
        details = {"errorCode": "ATTACHMENT_PROCESSING_FAILED", "fileNames": unreadable}
        raise ApiError(422, "An attachment could not be processed", "", **details)
    passages = [attachment.read(call) for attachment in attachments]
    passages += [Passage("file", pasted.text, pasted.name) for pasted in body.text_attachments]
    if body.source_policy == "auto" and has_web_search(call):
        for link in body.links + body.keywords:
            passages += _read_link(call, link.url or link.label)
    return tuple(passages)


def _read_link(call: Call, address_or_keyword: str) -> list[Passage]:
    if "://" in address_or_keyword:
        return [Passage("file", file_at(call, address_or_keyword).text, address_or_keyword)]
    return [chunk.passage for chunk in call.sandbox.web.search(address_or_keyword)]


def _describe(call: Call, study: Study) -> Json:
    audiences = []
    for audience in call.sandbox.existing_audiences(study.audience_ids):
        minds = [describe_briefly(mind) for mind in call.sandbox.existing_minds(audience.mind_ids)]
        audiences.append({"id": audience.id, "name": audience.name, "minds": minds})
    return {
        "id": study.id,
        "name": study.name,
        "studyMode": "study",
        "createdAt": study.created_at,
        "isLinkSharingEnabled": study.share_id is not None,
        "publicShareId": study.share_id,
        "audiences": audiences,
    }


def _describe_message(message: StudyMessage) -> Json:
    metadata: Json = {}
    if message.block_id:
        metadata["questionBlockId"] = message.block_id
    if message.output:
        metadata |= {"outputData": _with_answers(message.output, limit=0), "outputType": "bar"}
    if message.error:
        metadata["error"] = message.error
    return {
        "id": message.id,
        "role": message.role,
        "content": message.content,
        "metadata": metadata,
        "createdAt": message.created_at,
    }


def _with_answers(output: Json, limit: int | None) -> Json:
    """Returns `outputData` with at most `limit` single answers for each Audience."""
    return output | {"audiences": [result | {"answers": result["answers"][:limit]} for result in output["audiences"]]}


def _describe_survey(survey: Survey) -> Json:
    described: Json = {"type": survey.kind}
    if survey.scale:
        described["scaleRange"] = survey.scale
    if survey.options:
        described["options"] = survey.options
    return described
