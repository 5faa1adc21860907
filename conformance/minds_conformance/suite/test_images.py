from typing import Any

import pytest

from minds_conformance.checks.bodies import PICTURE, ask, user
from minds_conformance.checks.bundles import completion_with
from minds_conformance.checks.expect import expect, given, show
from minds_conformance.checks.patience import persistently, reworded
from minds_conformance.checks.replies import completion
from minds_conformance.checks.twins import given_completions_work
from minds_conformance.client.api import Api
from minds_conformance.client.reply import Reply, dig
from minds_conformance.errors import Miss
from minds_conformance.runner.marks import needs, requirement


def _generated_images(reply: Reply) -> list[Any]:
    return [image for image in reply.items("metadata", "images") if dig(image, "source") == "generated"]


@requirement("completion.images")
def test_images_may_be_permitted(owner: Api) -> None:
    given_completions_work(owner)
    expect(completion(owner, ask(PICTURE, generateImage=True))).status(200).fits("Completion")


@requirement("completion.image-made")
@needs("images")
def test_a_permitted_image_is_made(owner: Api) -> None:
    def attempt(number: int) -> None:
        reply = given(completion(owner, ask(reworded(PICTURE, number), generateImage=True), number)).status(200).reply
        expect(reply).that(reply.items("metadata", "images"), "metadata.images", show(reply.get("metadata")), Miss)

    persistently(owner, attempt)


@requirement("completion.images-off")
@needs("images")
@pytest.mark.parametrize("permission", ["false", "absent"])
def test_no_image_is_made_without_permission(owner: Api, permission: str) -> None:
    fields = {"generateImage": False} if permission == "false" else {}
    reply = completion_with(owner, messages=[user(PICTURE)], **fields)
    images = _generated_images(reply)
    expect(reply, f"generateImage {permission}").status(200).that(not images, "no generated image", show(images))
