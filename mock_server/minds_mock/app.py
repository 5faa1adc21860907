"""Assembles the mock as an ASGI application.

Only the Chat API is built at the start. The other routes are built, and their modules imported, at first use.
"""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct
from starlette.routing import Route
from starlette.types import ASGIApp

from minds_fixtures.model import World
from minds_mock.http.cors import CONTROL_PREFIX, Cors
from minds_mock.http.endpoint import Backend, Endpoint, Log
from minds_mock.http.pages import page_routes
from minds_mock.http.routing import Addresses, LazyMount, NoRoute, route_for, router
from minds_mock.models.fake import FakeModel
from minds_mock.models.protocol import Model
from minds_mock.models.scripted import Script
from minds_mock.operations import chats, completions, connections, messages
from minds_mock.operations.call import Handler
from minds_mock.sandbox.sandbox import Sandboxes
from minds_openapi.spec import Operation, api_spec, full_spec


class Network(Struct, frozen=True):
    """How clients reach the mock."""

    old_paths: bool = False
    public_url: str | None = None
    allowed_hosts: Sequence[str] = ()  # names under which the control API answers, beside local ones
    allowed_origins: Sequence[str] = ()  # web pages that may use the control API
    is_open_to_all_pages: bool = True  # otherwise only those and local ones may use the API


def create_app(
    world: World, seed: int = 0, log: Log | None = None, *, model: Model | None = None, network: Network | None = None
) -> ASGIApp:
    network = network or Network()
    backend = Backend(Sandboxes(world, seed, _fixture_scripts(world)), model or FakeModel(), log)

    def control_api() -> ASGIApp:
        from minds_mock.control.app import create_control_app
        from minds_mock.control.guard import Guard

        guard = Guard(network.allowed_hosts, network.allowed_origins, network.public_url)
        return create_control_app(backend.sandboxes, guard)

    def resources() -> ASGIApp:
        operations = [each for each in full_spec().operations.values() if each.id not in api_spec().operations]
        return router(_routes(operations, _resource_handlers(), backend), otherwise=partial(NoRoute, backend))

    chat_routes = _routes(list(api_spec().operations.values()), _chat_handlers(), backend)
    app = router([*chat_routes, LazyMount(CONTROL_PREFIX, control_api), *page_routes()], otherwise=resources)
    return Cors(
        Addresses(app, network.old_paths, network.public_url), network.allowed_origins, network.is_open_to_all_pages
    )


def _chat_handlers() -> dict[str, Handler]:
    """Returns the handler of each operation in openapi.yaml."""
    return {
        "createCompletion": completions.create_completion,
        "sendMessage": messages.send_message,
        "createChat": chats.create_chat,
        "deleteChat": chats.delete_chat,
        "listModelConnections": connections.list_model_connections,
    }


def _resource_handlers() -> dict[str, Handler]:
    """Returns the handler of each operation in resources.yaml."""
    from minds_mock.operations import account, audiences, knowledge, minds, studies

    return {
        "listMinds": minds.list_minds,
        "createMind": minds.create_mind,
        "getMind": minds.get_mind,
        "updateMind": minds.update_mind,
        "deleteMind": minds.delete_mind,
        "getTraining": minds.get_training,
        "retrainMind": minds.retrain_mind,
        "regeneratePrompt": minds.regenerate_prompt,
        "listKnowledge": knowledge.list_knowledge,
        "addKnowledge": knowledge.add_knowledge,
        "enrichKnowledge": knowledge.enrich_knowledge,
        "updateKnowledge": knowledge.update_knowledge,
        "deleteKnowledge": knowledge.delete_knowledge,
        "getKnowledgeStatus": knowledge.get_knowledge_status,
        "listAudiences": audiences.list_audiences,
        "createAudience": audiences.create_audience,
        "getAudience": audiences.get_audience,
        "updateAudience": audiences.update_audience,
        "deleteAudience": audiences.delete_audience,
        "addMembers": audiences.add_members,
        "removeMember": audiences.remove_member,
        "listStudies": studies.list_studies,
        "createStudy": studies.create_study,
        "getStudy": studies.get_study,
        "deleteStudy": studies.delete_study,
        "askStudy": studies.ask_study,
        "getStudyAnswers": studies.get_study_answers,
        "importUploads": account.import_uploads,
        "getAccount": account.get_account,
    }


def _routes(operations: list[Operation], handlers: dict[str, Handler], backend: Backend) -> list[Route]:
    routes = []
    for operation in operations:
        if operation.id not in handlers:
            raise LookupError(f"the spec's operation {operation.id} has no handler in {__file__}")
        routes.append(route_for(operation, Endpoint(operation, handlers[operation.id], backend)))
    return routes


def _fixture_scripts(world: World) -> list[Script]:
    if not world.scripts:
        return []
    from minds_mock.control.scripting import read_fixture_scripts

    return read_fixture_scripts(world)
