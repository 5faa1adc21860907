"""Real models parse the values made from their own schemas."""

import datetime as dt
import enum
import ipaddress
import json
import pathlib
import re
import uuid
from decimal import Decimal
from fractions import Fraction
from typing import Annotated, Any, Literal, NamedTuple

import pydantic as v2
import pytest
from pydantic import v1


class Colour(enum.Enum):
    RED = "red"
    BLUE = "blue"


class Point(NamedTuple):
    x: int
    y: float


class Cat(v2.BaseModel):
    kind: Literal["cat"] = "cat"
    lives: int = v2.Field(9, ge=1, le=9)


class Dog(v2.BaseModel):
    kind: Literal["dog"] = "dog"
    friends: list["Pet"] = []


Pet = Annotated[Cat | Dog, v2.Field(discriminator="kind")]


class Folder(v2.BaseModel, extra="forbid"):
    name: str
    parent: "Folder | None"
    children: dict[str, "Folder"]


class OldFolder(v1.BaseModel):
    name: str = v1.Field(description="A name", regex="^[a-z]+$")
    colour: Colour = Colour.RED
    children: list["OldFolder"]


def types_of(pydantic):
    names = "UUID1 UUID3 UUID4 UUID5 AnyUrl HttpUrl IPvAnyAddress IPvAnyInterface IPvAnyNetwork SecretStr NegativeFloat"
    return [
        *(getattr(pydantic, name) for name in names.split()),
        *(dt.datetime, dt.date, dt.time, dt.timedelta, uuid.UUID, Decimal, bytes, pathlib.Path, re.Pattern),
        *(ipaddress.IPv4Address, ipaddress.IPv6Network, ipaddress.IPv4Interface, ipaddress.IPv6Interface),
        *(Colour, Point, Any, tuple[int, str], tuple[int, ...], frozenset[Colour], int | str | None),
        *(dict[str, list[int]], dict[int, str]),
        pydantic.conint(gt=10, lt=20, multiple_of=7),
        pydantic.confloat(gt=0, lt=0.01),
        pydantic.condecimal(gt=0, max_digits=5, decimal_places=2),
    ]


ONLY_V2 = [
    *(v2.Base64Str, v2.Base64UrlBytes, v2.AwareDatetime, v2.ByteSize, v2.UUID7, v2.PostgresDsn, v2.JsonValue),
    *(v2.Json[list[int]], Fraction, dict[Colour, int], dict[uuid.UUID, int], list[Pet], Folder),
    list[list[list[list[list[list[list[Pet]]]]]]],
    v2.conset(str, min_length=12),
    v2.constr(pattern=r"^\p{Lu}{2}-\d+$", min_length=9),
]


@pytest.mark.parametrize("mode", ["validation", "serialization"])
@pytest.mark.parametrize("annotation", types_of(v2) + ONLY_V2, ids=lambda annotation: str(annotation)[:40])
def test_pydantic_2(annotation, mode, sample):
    model = v2.create_model("Model", value=(annotation, ...))
    schema = model.model_json_schema(mode=mode)
    for smallest in (True, False):
        value = sample(schema, smallest)
        if mode == "validation":
            model.model_validate_json(json.dumps(value))


@pytest.mark.parametrize("annotation", [*types_of(v1), OldFolder], ids=lambda annotation: str(annotation)[:40])
def test_pydantic_1(annotation, sample):
    model = v1.create_model("Model", value=(annotation, ...))
    for smallest in (True, False):
        model.parse_obj(sample(json.loads(model.schema_json()), smallest))
