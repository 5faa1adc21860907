"""The sampler's exceptions."""


class SchemaRefused(Exception):
    """The schema at `index` is malformed, impossible or too hard at the JSON pointer `path`."""

    def __init__(self, path: str, reason: str, index: int = 0) -> None:
        super().__init__(path, reason)
        self.index = index
        self.path = path
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.path or 'the root'}: {self.reason}"


class OutOfSteps(Exception):
    """The budget is spent. This never leaves the sampler."""
