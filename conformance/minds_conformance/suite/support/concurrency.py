"""Sends requests at the same moment."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from minds_conformance.client.api import Api
from minds_conformance.client.reply import Reply


def at_once(api: Api, requests: Sequence[Callable[[], Reply]]) -> list[Reply]:
    start = Barrier(len(requests))

    def send(request: Callable[[], Reply]) -> Reply:
        start.wait(api.session.settings.timeout)
        return request()

    with ThreadPoolExecutor(len(requests)) as pool:
        return list(pool.map(send, requests))
