"""The read-only operations beside the Chat API, with which a client finds its Minds."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from minds_fixtures.model import Audience, Mind, Shareable
from minds_mock.api.access import addressed_mind, may_use
from minds_mock.api.call import Call, Json, Result

Item = TypeVar("Item", bound=Shareable)


async def get_account(call: Call) -> Result:
    return 200, {"id": call.meter.account.id or call.user}


async def get_training(call: Call) -> Result:
    mind = addressed_mind(call)
    return 200, {"status": mind.training, "readyToChat": mind.training == "completed"}


async def list_minds(call: Call) -> Result:
    def describe(mind: Mind) -> Json:
        return {
            "discipline": mind.discipline,
            "sourcePolicy": mind.source_policy,
            "isOwner": mind.owner == call.user,
        }

    return _page(call, call.sandbox.directory.minds.values(), describe)


async def list_audiences(call: Call) -> Result:
    def describe(audience: Audience) -> Json:
        members = call.sandbox.members(audience.id)
        ready = all(mind.training == "completed" for mind in members)
        return {"mindCount": len(members), "readiness": {"isReady": ready}, "addOnRequired": audience.unpaid}

    return _page(call, call.sandbox.directory.audiences.values(), describe)


def _page(call: Call, items: Iterable[Item], describe: Callable[[Item], Json]) -> Result:
    search = call.parameters.get("search", "").casefold()
    limit, offset = call.parameters["limit"], call.parameters["offset"]
    found = [item for item in items if search in item.name.casefold() and may_use(call, item)]
    return 200, {
        "data": [{"id": item.id, "name": item.name, **describe(item)} for item in found[offset : offset + limit]],
        "pagination": {"total": len(found), "limit": limit, "offset": offset},
    }
