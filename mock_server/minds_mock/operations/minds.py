"""Creating, reading, changing, training and deleting Minds."""

from typing import Any

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from minds_mock.errors import ApiError, invalid, plan_limit
from minds_mock.operations.access import addressed_mind, may_edit, minds_shared_by_audiences, role_in, usable_mind
from minds_mock.operations.call import Call, Json, Result
from minds_mock.operations.generation import image_url
from minds_mock.operations.knowledge import add_items, clean_texts, link_item, start_training, web_items
from minds_mock.operations.resources import (
    created_earlier,
    describe_briefly,
    describe_sharing,
    page_of,
    remember_creation,
    search_text,
    with_link_sharing,
    with_team_sharing,
)
from minds_mock.sandbox.records import Knowledge, Mind, Progress
from minds_openapi.spec import full_spec

MAX_TAGS = 20
TYPE_BY_WORD = {"expert": "expert", "user": "user", "client": "user", "consumer": "user"}  # all else is creative
DIMENSIONS: list[str] = full_spec().schema("ProfileDimension")["properties"]["dimension"]["enum"]
EMPTY_PROFILE = {"defaults": [{"dimension": name, "values": []} for name in DIMENSIONS], "attributes": []}


class NewMind(Struct, rename="camel"):
    name: str
    discipline: str
    description: str = ""
    mode: str = "keywords"
    type: str = "expert"
    keywords: list[str] = []
    persona_context: str = ""
    context_link: str = ""
    link: str = ""
    tags: list[str] = []
    source_policy: str = "auto"
    profile_image_url: str = ""
    include_web_search: bool = True
    generate_image: bool | None = None
    is_link_sharing_enabled: bool = False


class MindChanges(Struct, rename="camel"):
    name: str | None = None
    description: str | None = None
    type: str | None = None
    discipline: str | None = None
    system_prompt: str | None = None
    source_policy: str | UnsetType | None = UNSET
    tags: list[Any] | None = None
    profile_image_url: str | None = None
    is_link_sharing_enabled: bool | None = None
    is_shared_with_team: bool | None = None
    is_public: bool | None = None


class PromptRequest(Struct, rename="camel"):
    persona_context_override: str = ""


async def list_minds(call: Call) -> Result:
    wanted = search_text(call)
    shared = minds_shared_by_audiences(call)
    found = []
    for mind in call.sandbox.minds.newest_first():
        if wanted and wanted not in f"{mind.name}\n{mind.description}\n{mind.discipline or ''}".casefold():
            continue
        if mind.id in shared or may_edit(call, mind):
            found.append(mind)
    page, pagination = page_of(call, found)
    listed = [
        _describe(mind) | {"sourcePolicy": mind.source_policy, "isOwner": mind.owner == call.user} for mind in page
    ]
    return 200, {"data": listed, "pagination": pagination}


async def create_mind(call: Call, body: NewMind) -> Result:
    _check_mode(body)
    name = _checked_name(body.name)
    if earlier := created_earlier(call, call.sandbox.minds):
        return 200, _describe_creation(call.sandbox.poll(earlier))
    _check_mind_cap(call)
    mind = Mind(
        id=call.new_uuid(),
        name=name,
        owner=call.user,
        discipline=body.discipline.strip(),
        description=body.description.strip() or "Created via API",
        type=body.type,
        tags=tuple(clean_texts(body.tags)),
        image_url=body.profile_image_url or None,
        source_policy=body.source_policy,
        background=_background(body),
        knowledge=Knowledge(),
        training=Progress.held_at("failed"),
        ready=False,
        created_at=call.now,
        updated_at=call.now,
    )
    mind = with_link_sharing(call, mind, body.is_link_sharing_enabled)
    is_automatic = body.mode != "manual"
    generates_image = is_automatic if body.generate_image is None else body.generate_image
    if generates_image and mind.image_url is None:
        mind = replace(mind, image_url=image_url(call, mind.id))
    if is_automatic:
        mind = _collect_sources(call, start_training(call, mind), body)
    call.sandbox.minds.put(mind.id, mind)
    remember_creation(call, mind.id)
    return 201, _describe_creation(mind)


async def get_mind(call: Call) -> Result:
    mind = call.sandbox.poll(usable_mind(call))
    body: Json = _describe(mind) | {
        "profileDetails": EMPTY_PROFILE,
        "filterAttributes": [],
        "isPublic": mind.public,
        "isLinkSharingEnabled": mind.share_id is not None,
        "knowledgeItemCount": len(mind.knowledge.items),
        "readyToChat": mind.ready,
        "trainingStatus": mind.training.status,
    }
    if mind.share_id:
        body["publicShareId"] = mind.share_id
    if may_edit(call, mind):
        body |= {"systemPrompt": mind.system_prompt, "sourcePolicy": mind.source_policy}
    return 200, {"data": body}


async def update_mind(call: Call, body: MindChanges) -> Result:
    mind = addressed_mind(call)
    if not may_edit(call, mind):
        raise ApiError(403, "Forbidden")
    if body == MindChanges():
        raise ApiError(400, "No valid fields to update")
    mind = replace(mind, **_changed_fields(body), updated_at=call.now)
    if body.system_prompt is not None:
        mind = _with_written_prompt(mind, body.system_prompt)
    if body.is_link_sharing_enabled is not None:
        mind = with_link_sharing(call, mind, body.is_link_sharing_enabled)
    if body.is_shared_with_team is not None:
        mind = with_team_sharing(call, mind, body.is_shared_with_team)
    call.sandbox.minds.put(mind.id, mind)
    private = {"systemPrompt": mind.system_prompt, "sourcePolicy": mind.source_policy, "isPublic": mind.public}
    return 200, {"data": _describe(mind) | describe_sharing(mind) | private}


async def delete_mind(call: Call) -> Result:
    mind = addressed_mind(call)
    if role_in(call, mind) != "owner":
        raise ApiError(404, "Mind not found")
    call.sandbox.remove_minds([mind])
    return 204, None


async def get_training(call: Call) -> Result:
    return 200, _describe_training(call.sandbox.poll(usable_mind(call)))


async def retrain_mind(call: Call) -> Result:
    mind = start_training(call, _own_mind(call))
    return 200, _describe_training(call.sandbox.minds.put(mind.id, mind))


async def regenerate_prompt(call: Call, body: PromptRequest) -> Result:
    mind = _own_mind(call)
    background = body.persona_context_override.strip() or mind.background
    mind = replace(mind.with_generated_prompt(), background=background, updated_at=call.now)
    call.sandbox.minds.put(mind.id, mind)
    prompt = mind.system_prompt
    generated = {"id": mind.id, "name": mind.name, "systemPrompt": prompt, "promptLength": len(prompt)}
    return 200, {"success": True, "data": generated}


def _own_mind(call: Call) -> Mind:
    mind = addressed_mind(call)
    if role_in(call, mind) != "owner":
        raise ApiError(403, "Forbidden")
    return mind


def _check_mode(body: NewMind) -> None:
    if body.mode == "keywords" and not clean_texts(body.keywords):
        raise invalid("keywords", "expected at least one in the mode 'keywords', which is the default")
    if body.mode == "clone" and not body.persona_context.strip():
        raise invalid("personaContext", "this field is required in the mode 'clone'")
    if body.mode == "link" and not (body.context_link or body.link):
        raise invalid("contextLink", "this field is required in the mode 'link'")


def _checked_name(name: str) -> str:
    if not 2 <= len(name.strip()) <= 100:
        raise ApiError(400, "Name must be between 2 and 100 characters")
    return name.strip()


def _check_mind_cap(call: Call) -> None:
    fault = call.fault("plan_limit")
    if fault or call.account.max_minds is not None:
        owned = sum(1 for mind in call.sandbox.minds.values() if mind.owner == call.user)
        if fault:
            raise plan_limit("minds", call.account.plan, owned, owned)
        call.meter.check_cap("minds", call.account.max_minds, owned, 1)


def _background(body: NewMind) -> str:
    lines = [body.persona_context.strip()]
    if keywords := clean_texts(body.keywords):
        lines.append(f"Your interests are {', '.join(keywords)}.")
    return "\n".join(filter(None, lines))


def _collect_sources(call: Call, mind: Mind, body: NewMind) -> Mind:
    """Gives a new Mind its link, or the pages that its keywords find. They are ingested as it trains."""
    if body.mode == "link":
        link = body.context_link or body.link
        return add_items(call, mind, [replace(link_item(call, link, link, mind.training), is_collected=True)])
    if body.include_web_search:
        return add_items(call, mind, web_items(call, mind, clean_texts(body.keywords), mind.training))
    return mind


def _changed_fields(body: MindChanges) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    if body.name is not None:
        changes["name"] = _checked_name(body.name)
    if body.description is not None:
        changes["description"] = body.description.strip()
    if body.type is not None:
        changes["type"] = TYPE_BY_WORD.get(body.type.strip().lower(), "creative")
    if body.discipline is not None:
        changes["discipline"] = body.discipline.strip() or None
    if body.source_policy is not UNSET:
        if body.source_policy not in (None, "", "auto", "knowledge_only"):
            raise ApiError(400, "sourcePolicy must be one of: auto, knowledge_only")
        changes["source_policy"] = body.source_policy or "auto"
    if body.tags is not None:
        changes["tags"] = tuple(clean_texts(body.tags)[:MAX_TAGS])
    if body.profile_image_url is not None:
        changes["image_url"] = body.profile_image_url or None
    if body.is_public is not None:
        changes["public"] = False
    return changes


def _with_written_prompt(mind: Mind, prompt: str) -> Mind:
    """A Mind is ready exactly when it has a prompt."""
    if not prompt.strip():
        return replace(mind, written_prompt=None, ready=False, training=Progress.held_at("failed"))
    if mind.training.status == "failed":
        mind = mind.with_generated_prompt()
    return replace(mind, written_prompt=prompt, ready=True)


def _describe(mind: Mind) -> Json:
    return describe_briefly(mind) | {
        "description": mind.description,
        "type": mind.type,
        "tags": mind.tags,
        "createdAt": mind.created_at,
        "updatedAt": mind.updated_at,
    }


def _describe_creation(mind: Mind) -> Json:
    data = _describe(mind) | {"sourcePolicy": mind.source_policy, "profileDetails": EMPTY_PROFILE}
    return {"data": data, "training": _describe_training(mind)}


def _describe_training(mind: Mind) -> Json:
    sources = len(mind.knowledge.items)
    body: Json = {
        "status": mind.training.status,
        "readyToChat": mind.ready,
        "learningInBackground": False,
        "fullyTrained": mind.ready and not mind.training.is_under_way,
        "knowledgeState": {
            "sourceCount": sources,
            "researchedSourceCount": sources,
            "embeddingCount": sum(item.embedding_count for item in mind.knowledge.items.values()),
            "fallbackOnly": sources == 0,
        },
    }
    if mind.ready and mind.training.is_under_way:
        body["servingPreviousVersion"] = True
    if mind.training.status == "failed":
        body["error"] = {"code": "PROFILE_GEN_FAILED", "retryable": True}
    return body
