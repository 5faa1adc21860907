"""Which model writes a reply."""

from minds_mock.api.call import Call
from minds_mock.errors import ApiError, invalid, quoted
from minds_openapi.spec import api_spec

MODELS: dict[str, list[str]] = api_spec().schema("Model")["x-models"]
PREFIXES: dict[str, list[str]] = api_spec().schema("Model")["x-prefixes"]


def requested_model(call: Call) -> str | None:
    model: str | None = call.body.get("model")
    provider: str | None = call.body.get("provider")
    if model is None:
        return MODELS[provider][0] if provider else None
    provider = provider or _detect_provider(model)
    current = call.sandbox.world.models.retired.get(model, model)
    if current not in MODELS[provider]:
        raise invalid("model", f"expected one of {', '.join(MODELS[provider])} for {provider}, got {quoted(model)}")
    return current


def chat_model(call: Call) -> str:
    """The request's model, else that of the team's preferred provider, else the default."""
    world, team = call.sandbox.world, call.meter.account.team
    preferred = world.teams[team].preferred_provider if team else None
    eligible = preferred is not None and preferred not in world.models.ineligible_providers
    return requested_model(call) or (MODELS[preferred][0] if preferred and eligible else world.models.default)


def _detect_provider(model: str) -> str:
    for provider, prefixes in PREFIXES.items():
        if model.startswith(tuple(prefixes)):
            return provider
    raise ApiError(
        400,
        f"Cannot auto-detect provider for model {quoted(model)}. "
        "Please specify a 'provider' parameter (openai, anthropic, or google).",
    )
