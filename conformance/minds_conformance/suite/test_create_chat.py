from typing import Any

from minds_conformance.checks.bodies import Json
from minds_conformance.checks.chats import expect_listed, open_chat, selection
from minds_conformance.checks.expect import expect, given, show
from minds_conformance.checks.facts import random_word, unknown_id
from minds_conformance.checks.refusals import expect_all_refused
from minds_conformance.checks.replies import created
from minds_conformance.checks.twins import given_creating_works, given_messages_work
from minds_conformance.client.api import Api
from minds_conformance.client.reply import Reply, dig
from minds_conformance.runner.marks import requirement
from minds_conformance.suite.support.cases import each_kind, each_mind_kind, free, full
from minds_conformance.target import Target
from minds_openapi.spec import api_spec

pytestmark = free

RETIRED: dict[str, str] = api_spec().schema("ChatRequest")["x-retired-fields"]


@requirement("chats.create.created")
@each_kind
def test_each_request_creates_a_chat_of_its_own(owner: Api, kind: str) -> None:
    first = expect(owner.create_chat(selection(owner, kind))).status(201).fits("ChatEnvelope").reply
    second = expect(owner.create_chat(selection(owner, kind))).status(201).reply
    second_id = second.get("data", "id")
    expect(second).after(first).that(second_id != first.get("data", "id"), "a new id", f"{show(second_id)} again")


@requirement("chats.create.minds")
@each_mind_kind
def test_the_chat_lists_its_minds(owner: Api, kind: str) -> None:
    reply = created(owner, kind)
    expect_listed(reply, "minds", *selection(owner, kind).get("mindIds", [owner.mind]))
    expect(reply).that(reply.get("data", "type") != "study", "a type other than study", "study")


@requirement("chats.create.minds")
def test_the_chat_lists_all_of_three_minds(owner: Api, second_mind: str, public_mind: str) -> None:
    ids = [public_mind, owner.mind, second_mind]
    expect_listed(owner.create_chat({"mindIds": ids}), "minds", *ids)


@requirement("chats.create.minds")
def test_each_mind_is_described_as_itself(owner: Api, second_mind: str) -> None:
    """Alone or among others, and whatever the chat is called."""

    def described(reply: Reply) -> dict[str, list[Any]]:
        minds = given(reply).succeeded().reply.items("data", "minds")
        return {str(dig(mind, "id")).lower(): [dig(mind, "name"), dig(mind, "discipline")] for mind in minds}

    alone = described(created(owner, "single")) | described(owner.create_chat({"mindId": second_mind}))
    for ids in ([owner.mind, second_mind], [second_mind, owner.mind]):
        reply = owner.create_chat({"mindIds": ids, "name": random_word(owner), "description": random_word(owner)})
        expect(reply).that(described(reply) == alone, f"the Minds {show(alone)}", show(described(reply)))


@requirement("chats.create.name")
@each_kind
def test_the_name_is_kept(owner: Api, kind: str) -> None:
    name = f"Café {random_word(owner)} & Sons' 研究 🌍"
    expect(owner.create_chat({**selection(owner, kind), "name": name})).succeeded().equals("data.name", name)


@requirement("chats.create.default-name")
@each_mind_kind
def test_the_default_name(owner: Api, kind: str) -> None:
    given(owner.create_chat({**selection(owner, kind), "name": random_word(owner)})).succeeded()
    expect(owner.create_chat(selection(owner, kind))).succeeded().equals("data.name", "API Chat")


@requirement("chats.create.study-name")
def test_the_default_name_of_a_study(owner: Api, audience: str) -> None:
    expect(created(owner, "study")).succeeded().equals("data.name", "API Study")


def _expect_description(owner: Api, kind: str) -> None:
    text = f"Notes on {random_word(owner)}, déjà vu."
    described = owner.create_chat({**selection(owner, kind), "description": text})
    expect(described).succeeded().equals("data.description", text)
    expect(owner.create_chat(selection(owner, kind))).after(described).succeeded().equals("data.description", None)


@requirement("chats.create.description")
@each_mind_kind
def test_the_description_is_kept_or_null(owner: Api, kind: str) -> None:
    _expect_description(owner, kind)


@requirement("chats.create.study-description")
def test_a_studys_description_is_kept_or_null(owner: Api, audience: str) -> None:
    _expect_description(owner, "study")


@requirement("chats.create.no-selection")
def test_a_selection_is_required(owner: Api) -> None:
    given_creating_works(owner)
    bodies = {
        "an empty object": {},
        "only a name": {"name": "Nobody"},
        "empty mindIds": {"mindIds": []},
        "empty audienceIds": {"audienceIds": []},
        "two empty arrays": {"mindIds": [], "audienceIds": []},
    }
    expect_all_refused(owner.create_chat, bodies, 400)


@requirement("chats.create.mixed-selection")
def test_selections_cannot_be_mixed(owner: Api, target: Target) -> None:
    given_creating_works(owner)
    one = {"mindId": owner.mind}
    audiences = {"audienceIds": [target.audiences.default or unknown_id()]}
    several = {"mindIds": [target.minds.second or owner.mind]}
    bodies = {
        "mindId and mindIds": one | several,
        "the same Mind in mindId and mindIds": {**one, "mindIds": [owner.mind]},
        "mindId and audienceIds": one | audiences,
        "mindIds and audienceIds": several | audiences,
        "all three": one | several | audiences,
    }
    expect_all_refused(owner.create_chat, bodies, 400)


@requirement("chats.create.empty-array")
@each_kind
def test_an_empty_array_is_no_selection(owner: Api, kind: str) -> None:
    given_creating_works(owner, kind)
    chosen = selection(owner, kind)
    for empty in (["mindIds"], ["audienceIds"], ["mindIds", "audienceIds"]):
        reply = owner.create_chat({name: [] for name in empty} | chosen)
        if kind == "study":
            expect(reply, f"empty {' and '.join(empty)}").succeeded().equals("data.type", "study")
        else:
            expect_listed(reply, "minds", *chosen.get("mindIds", [owner.mind]))


@requirement("chats.create.uuid-case")
def test_the_case_of_a_mind_id_is_ignored(owner: Api, target: Target) -> None:
    given_creating_works(owner)
    expect_listed(owner.create_chat({"mindId": owner.mind.upper()}), "minds", owner.mind)
    ids = [each for each in (owner.mind, target.minds.second) if each]
    expect_listed(owner.create_chat({"mindIds": [each.upper() for each in ids]}), "minds", *ids)


@requirement("chats.create.uuid-case")
def test_the_case_of_an_audience_id_is_ignored(owner: Api, audience: str) -> None:
    given_creating_works(owner, "study")
    expect(owner.create_chat({"audienceIds": [audience.upper()]})).succeeded().equals("data.type", "study")


@requirement("chats.create.duplicates")
def test_a_repeated_mind_counts_once(owner: Api, target: Target) -> None:
    given_creating_works(owner)
    ids = [each for each in (owner.mind, target.minds.second) if each]
    for again in (owner.mind, owner.mind.upper()):
        expect_listed(owner.create_chat({"mindIds": [*ids, again]}), "minds", *ids)


@requirement("chats.create.duplicates")
def test_a_repeated_audience_counts_once(owner: Api, audience: str) -> None:
    given_creating_works(owner, "study")
    for again in (audience, audience.upper()):
        reply = owner.create_chat({"audienceIds": [audience, again]})
        count = len(reply.items("data", "audiences"))
        expect(reply).succeeded().that(count == 1, "one entry in data.audiences", str(count))


@requirement("chats.create.study")
def test_audiences_make_a_study_chat(owner: Api, audience: str) -> None:
    reply = created(owner, "study")
    verifier = expect(reply).succeeded().equals("data.type", "study").lacks("data.minds")
    verifier.that(reply.items("data", "audiences"), "data.audiences", show(reply.get("data", "audiences")))


@requirement("chats.create.study-audiences")
def test_a_study_chat_lists_its_audiences(owner: Api, audience: str) -> None:
    expect_listed(created(owner, "study"), "audiences", audience)


@requirement("chats.create.malformed-selection")
def test_a_selection_holds_uuids(owner: Api) -> None:
    given_creating_works(owner)
    bodies = {
        "a word as mindId": {"mindId": "not-a-uuid"},
        "a number as mindId": {"mindId": 7},
        "a longer mindId": {"mindId": owner.mind + "0"},
        "a word after a valid id": {"mindIds": [owner.mind, "not-a-uuid"]},
        "a number after a valid id": {"mindIds": [owner.mind, 7]},
        "an object as mindIds": {"mindIds": {"id": owner.mind}},
        "a word in audienceIds": {"audienceIds": ["not-a-uuid"]},
    }
    expect_all_refused(owner.create_chat, bodies)


def _with_only_an_unknown_id() -> dict[str, Json]:
    return {
        "an unknown mindId": {"mindId": unknown_id()},
        "an unknown Mind in mindIds": {"mindIds": [unknown_id()]},
        "an unknown Audience": {"audienceIds": [unknown_id()]},
    }


@requirement("chats.create.unknown")
def test_unknown_ids_are_refused(owner: Api) -> None:
    given_creating_works(owner)
    expect_all_refused(owner.create_chat, _with_only_an_unknown_id())


@requirement("chats.create.unknown-404")
def test_unknown_ids_are_not_found(owner: Api, target: Target) -> None:
    given_creating_works(owner)
    bodies = _with_only_an_unknown_id()
    bodies["an unknown Mind first"] = {"mindIds": [unknown_id(), owner.mind]}
    bodies["an unknown Mind last"] = {"mindIds": [owner.mind, unknown_id()]}
    if target.audiences.default:
        bodies["an unknown Audience last"] = {"audienceIds": [target.audiences.default, unknown_id()]}
    expect_all_refused(owner.create_chat, bodies, 404)


@requirement("chats.create.one-element")
@full
def test_one_mind_in_an_array_is_a_single_mind_chat(owner: Api) -> None:
    given_messages_work(owner)
    expect(open_chat(owner, mindIds=[owner.mind]).say()).status(200).fits("SingleReply")


@requirement("chats.create.retired-fields")
def test_a_retired_field_names_its_replacement(owner: Api) -> None:
    given_creating_works(owner)
    for retired, current in RETIRED.items():
        value = [owner.mind] if retired.endswith("s") else owner.mind
        reply = owner.create_chat({retired: value})
        expect(reply, retired).status(400).that(current in reply.text, f"an error that names {current}", reply.summary)
        if retired.startswith("spark"):  # alone, any field is refused for want of a selection
            expect(owner.create_chat({"mindId": owner.mind, retired: value}), f"{retired} beside mindId").status(400)


@requirement("chats.create.unpaid-audience")
def test_an_unpaid_audience_needs_the_add_on(owner: Api, unpaid_audience: str) -> None:
    reply = owner.create_chat({"audienceIds": [unpaid_audience]})
    expect(reply).status(402).equals("data.code", "MARKETPLACE_ADDON_REQUIRED")
