"""A real language model behind the Minds, through any endpoint that speaks OpenAI's Chat Completions format."""

from minds_mock.models.remote.endpoint import KEY_VARIABLE, ModelEndpoint
from minds_mock.models.remote.model import RemoteModel

__all__ = ["KEY_VARIABLE", "ModelEndpoint", "RemoteModel"]
