"""A Mind's knowledge: adding files, links and search results, following their ingestion, and removing them."""

import json
import re
from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from minds_mock.errors import ApiError
from minds_mock.operations.access import may_edit
from minds_mock.operations.call import Call, File, Form, Json, Result
from minds_mock.operations.files import file_at, is_public_url
from minds_mock.operations.generation import has_web_search
from minds_mock.operations.resources import page_of
from minds_mock.sandbox.faults import FaultKind
from minds_mock.sandbox.records import KnowledgeItem, Mind, Progress
from minds_mock.sandbox.storage import MIB

MAX_FILE_BYTES = 50 * MIB
MAX_TEXT_BYTES = 10 * MIB  # the mock's own limit: it indexes a text in memory
MAX_KEYWORDS = 15
TEXT_SUFFIXES = (".txt", ".md", ".markdown", ".csv", ".json", ".xml")
TEXT_TYPES = ("text/plain", "text/markdown", "text/csv", "application/json", "application/xml", "text/xml")


class RemoteFile(Struct):
    name: str
    url: str


class NewKnowledge(Struct, rename="camel"):
    file: RemoteFile | None = None
    keywords: list[str] | None = None
    link: str = ""
    url: Any = None  # a common mistake for `link`
    description: str = ""
    regenerate_prompt: bool | None = None


class Enrichment(Struct, rename="camel"):
    keywords: list[str]
    regenerate_prompt: bool = True


class KnowledgeChanges(Struct):
    description: str | None = None


async def list_knowledge(call: Call) -> Result:
    mind = call.sandbox.poll(_editable_mind(call))
    page, pagination = page_of(call, list(reversed(mind.knowledge.items.values())))
    total = pagination.pop("total")
    pagination["hasMore"] = pagination["offset"] + len(page) < total
    items = [_describe(item) | _describe_progress(mind, item) for item in page]
    return 200, _success({"items": items, "total": total, "pagination": pagination})


async def add_knowledge(call: Call, body: NewKnowledge | Form) -> Result:
    mind = _editable_mind(call)
    if isinstance(body, Form):
        item = _uploaded_item(call, body)
        regenerates_prompt = body.fields.get("regeneratePrompt") == "true"
    elif body.file is None and body.keywords is not None:
        return await enrich_knowledge(call, Enrichment(body.keywords, body.regenerate_prompt is not False))
    else:
        item = _remote_file_item(call, body.file, body.description) if body.file else _sent_link_item(call, body)
        regenerates_prompt = body.regenerate_prompt is True

    item = replace(item, regenerates_prompt=regenerates_prompt)
    if regenerates_prompt and not mind.ready and not mind.training.is_under_way:
        mind = replace(mind, training=item.ingestion)  # its prompt is on the way
    call.sandbox.minds.put(mind.id, add_items(call, mind, [item]))
    accepted = {"id": item.id, "description": item.description, "createdAt": item.created_at}
    source = {"link": item.link} if item.link else {"filePath": item.file_path, "searchable": item.searchable}
    return 202, _success(accepted | source | _describe_progress(mind, item))


async def enrich_knowledge(call: Call, body: Enrichment) -> Result:
    mind = _editable_mind(call)
    keywords = list(dict.fromkeys(clean_texts(body.keywords)))[:MAX_KEYWORDS]
    if not keywords:
        raise ApiError(400, "At least one valid keyword is required")
    ingestion = Progress()
    if mind.ready or body.regenerate_prompt:  # without a prompt to come, an unready Mind stays as it is
        mind = start_training(call, mind)
        ingestion = mind.training
    items = web_items(call, mind, keywords, ingestion)
    items = [replace(item, regenerates_prompt=body.regenerate_prompt) for item in items]
    call.sandbox.minds.put(mind.id, add_items(call, mind, items))
    job = {
        "mindId": mind.id,
        "keywords": keywords,
        "queued": True,
        "regeneratePrompt": body.regenerate_prompt,
        "message": f"A web search for {len(keywords)} keyword(s) is queued.",
    }
    return 202, _success(job)


async def get_knowledge_status(call: Call) -> Result:
    mind = _editable_mind(call)
    item_id = _addressed_item(call, mind).id
    item = call.sandbox.poll(mind).knowledge.items[item_id]
    status = {
        "id": item.id,
        "status": item.ingestion.status,
        "processing": _describe_processing(item),
        "embeddingCount": item.embedding_count,
        "patternCount": 0,
        "readyForRetrieval": item.ingestion.status == "completed",
    }
    return 200, _success(status)


async def update_knowledge(call: Call, body: KnowledgeChanges) -> Result:
    mind = _editable_mind(call)
    item = _addressed_item(call, mind)
    if body.description is None:
        raise ApiError(400, "No valid fields to update. Updatable fields: description")
    if not body.description.strip():
        raise ApiError(400, "Description must not be empty")
    item = replace(item, description=body.description.strip(), updated_at=call.now)
    call.sandbox.minds.put(mind.id, add_items(call, mind, [item]))
    return 200, _success(_describe(item))


async def delete_knowledge(call: Call) -> Result:
    mind = _editable_mind(call)
    item = _addressed_item(call, mind)
    call.sandbox.minds.put(mind.id, replace(mind, knowledge=mind.knowledge.without(item.id)))
    call.sandbox.storage.free(item.id)
    return 204, None


def clean_texts(values: Iterable[Any]) -> list[str]:
    """Trims keywords or tags, and drops those that are blank or no text."""
    return [value.strip() for value in values if isinstance(value, str) and value.strip()]


def start_training(call: Call, mind: Mind) -> Mind:
    """Returns the Mind in training. One that is under way goes on."""
    if mind.training.is_under_way:
        return mind
    return replace(mind, training=_start(call, hold="training_hold", failure="training_failure"))


def add_items(call: Call, mind: Mind, items: list[KnowledgeItem]) -> Mind:
    """Returns the Mind with these items added or replaced, and charges the storage for them."""
    for item in items:
        call.sandbox.storage.charge(item.id, len(item.text) + len(item.description))
    return mind.with_items(items)


def link_item(call: Call, link: str, description: str, ingestion: Progress) -> KnowledgeItem:
    page = file_at(call, link)
    if page.processing != "ok":
        ingestion = replace(ingestion, outcome="failed")
    return replace(_new_item(call, link, page.text, description, ingestion), link=link)


def web_items(call: Call, mind: Mind, keywords: list[str], ingestion: Progress) -> list[KnowledgeItem]:
    """Makes an item of each page of the fixtures that a keyword finds and the Mind does not have yet."""
    known = {item.link for item in mind.knowledge.items.values()}
    items = []
    for keyword in keywords[:MAX_KEYWORDS] if has_web_search(call) else ():
        for chunk in call.sandbox.web.search(keyword):
            url = chunk.passage.title
            if url not in known:
                known.add(url)
                items.append(replace(link_item(call, url, keyword, ingestion), is_collected=True))
    return items


def _start(call: Call, hold: FaultKind, failure: FaultKind) -> Progress:
    """Starts a training or an ingestion, which a fault may hold up or fail."""
    fault = call.fault(hold, failure)
    if fault is None:
        return Progress()
    return Progress(outcome="running" if fault.kind == hold else "failed")


def _start_ingestion(call: Call) -> Progress:
    return _start(call, hold="ingestion_hold", failure="ingestion_failure")


def _editable_mind(call: Call) -> Mind:
    mind = call.sandbox.minds.get(call.path_id("mindId"))
    if mind is None or not may_edit(call, mind):
        raise ApiError(404, "Mind not found or access denied")
    return mind


def _addressed_item(call: Call, mind: Mind) -> KnowledgeItem:
    item = mind.knowledge.items.get(call.path_id("itemId"))
    if item is None:
        raise ApiError(404, "Knowledge item not found")
    return item


def _uploaded_item(call: Call, form: Form) -> KnowledgeItem:
    file = form.files.get("file")
    if "description" not in form.fields:
        raise ApiError(400, "Description is required")
    if file is None or not file.name:
        raise ApiError(400, "No file provided", "No file provided: the part 'file' needs a filename")
    if not 0 < len(file.content) <= MAX_FILE_BYTES:
        raise ApiError(413, f"The file must have between 1 byte and {MAX_FILE_BYTES // MIB} MiB")
    return _file_item(call, file.name, _text_of(file), form.fields["description"], _start_ingestion(call))


def _text_of(file: File) -> str:
    """Decodes a text file. Any other has no text."""
    name = file.name.lower()
    is_text = name.endswith(TEXT_SUFFIXES) or file.media_type.startswith(TEXT_TYPES)
    if not is_text or b"%PDF" in file.content[:8]:  # some clients call every file text/plain
        return ""
    if len(file.content) > MAX_TEXT_BYTES:
        raise ApiError(413, f"The mock reads text files of at most {MAX_TEXT_BYTES // MIB} MiB; split this one")
    return file.content.decode(json.detect_encoding(file.content), errors="replace")  # by its byte order mark


def _remote_file_item(call: Call, file: RemoteFile, description: str) -> KnowledgeItem:
    if not description.strip():
        raise ApiError(400, "file.name, file.url, and description are required")
    upload = file_at(call, file.url)
    if upload.url and not upload.text and not is_public_url(upload.url):
        raise ApiError(400, "File URL is not a safe or fetchable public/workspace upload URL")
    ingestion = _start_ingestion(call)
    if upload.processing != "ok":
        ingestion = replace(ingestion, outcome="failed")
    return _file_item(call, file.name, upload.text, description, ingestion)


def _sent_link_item(call: Call, body: NewKnowledge) -> KnowledgeItem:
    if not body.link or not body.description.strip():
        summary = "Link and description are required (or provide keywords array for web search)"
        raise ApiError(400, summary, f"{summary}. The field is 'link', not 'url'" if body.url else "")
    return link_item(call, body.link, body.description, _start_ingestion(call))


def _file_item(call: Call, name: str, text: str, description: str, ingestion: Progress) -> KnowledgeItem:
    item = _new_item(call, name, text, description, ingestion)
    stored_name = re.sub(r"[^\w.-]", "_", name)
    searchable = bool(text.strip()) and ingestion.outcome == "completed"
    return replace(item, file_path=f"portfolio/{call.user_id}/{item.id}_{stored_name}", searchable=searchable)


def _new_item(call: Call, title: str, text: str, description: str, ingestion: Progress) -> KnowledgeItem:
    """Makes an item. One without text is known by its name and description."""
    description = description.strip()
    return KnowledgeItem(
        id=call.new_uuid(),
        title=title,
        text=text if text.strip() else f"{title}: {description}",
        description=description,
        ingestion=ingestion,
        created_at=call.now,
        updated_at=call.now,
    )


def _success(data: Json) -> Json:
    return {"success": True, "data": data}


def _describe(item: KnowledgeItem) -> Json:
    return {
        "id": item.id,
        "description": item.description,
        "link": item.link,
        "filePath": item.file_path,
        "isWatched": False,
        "category": "uncategorized",
        "relevance": None,
        "evidence": None,
        "createdAt": item.created_at,
        "updatedAt": item.updated_at,
    }


def _describe_progress(mind: Mind, item: KnowledgeItem) -> Json:
    status_url = f"/api/v1/minds/{mind.id}/knowledge/{item.id}/status"
    return {"processing": _describe_processing(item), "statusUrl": status_url}


def _describe_processing(item: KnowledgeItem) -> Json:
    processing: Json = {"status": item.ingestion.status, "regeneratePrompt": item.regenerates_prompt}
    if item.ingestion.status == "failed":
        processing["error"] = "The source could not be processed"
    if item.ingestion.status == "completed":
        processing["embeddingsCreated"] = item.embedding_count
        processing["patternsCreated"] = 0
        processing["promptRegenerated"] = item.regenerates_prompt
    return processing
