"""The control API's own spec."""

from functools import cache
from pathlib import Path

from minds_openapi.spec import Spec, parse_document


@cache
def control_spec() -> Spec:
    return Spec(parse_document(Path(__file__).with_name("openapi.yaml").read_bytes()))
