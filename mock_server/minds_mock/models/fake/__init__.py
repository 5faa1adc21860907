"""The built-in model: deterministic, and with no language model behind it."""

from minds_mock.models.fake.model import FakeModel

__all__ = ["FakeModel"]
