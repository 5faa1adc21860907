"""A completion is answered in the language asked for."""

import re
from functools import partial

from minds_conformance.checks.bodies import HELLO, NOTE, ask, conversation, system, user
from minds_conformance.checks.bundles import completion_with
from minds_conformance.checks.expect import expect, show
from minds_conformance.checks.patience import persistently
from minds_conformance.client.api import Api
from minds_conformance.client.reply import Reply
from minds_conformance.errors import Miss
from minds_conformance.runner.marks import needs, requirement
from minds_conformance.suite.support.cases import full

BRIEFLY = conversation(system(NOTE["content"]), user(HELLO))
# What gives a language away in a short greeting. A model need only show one, so the tries take them in turn.
LANGUAGE_SIGNS = {
    "de": ("German", r"\b(hallo|guten|ich|und|ist|nicht|dir|ihnen)\b"),
    "ja": ("Japanese", r"[\u3040-\u30ff]"),
    "fr": ("French", r"\b(bonjour|salut|je|suis|vous|est)\b"),
    "es": ("Spanish", r"\b(hola|buenos|soy|puedo|qué|cómo)\b"),
    "zh": ("Chinese", r"[\u4e00-\u9fff]"),
    "ko": ("Korean", r"[\uac00-\ud7af]"),
    "ar": ("Arabic", r"[\u0600-\u06ff]"),
}
COMMON = ("de", "ja", "fr", "es")
IN_OTHER_SCRIPTS = ("zh", "ja", "ko", "ar")


def _language_of_try(number: int, languages: tuple[str, ...] = COMMON) -> str:
    return languages[number % len(languages)]


def _is_in(language: str, reply: Reply) -> bool:
    return bool(re.search(LANGUAGE_SIGNS[language][1], reply.said, re.IGNORECASE))


def _expect_language(reply: Reply, language: str, what: str) -> None:
    verifier = expect(reply, what).status(200)
    verifier.that(_is_in(language, reply), "an answer in the requested language", show(reply.said), Miss)


def _follows_the_field(owner: Api, number: int, _: Reply) -> bool:
    language = _language_of_try(number)
    return _is_in(language, owner.complete(ask(language=language)))


def _follows_words(owner: Api, languages: tuple[str, ...], number: int, _: Reply) -> bool:
    language = _language_of_try(number, languages)
    wish = f"Answer in {LANGUAGE_SIGNS[language][0]}."
    return _is_in(language, owner.complete(conversation(system(wish), user(f"{HELLO} {wish}"))))


@requirement("completion.language-hint")
@needs("recall")
def test_the_mind_answers_in_the_language(owner: Api) -> None:
    def attempt(number: int) -> None:
        language = _language_of_try(number)
        _expect_language(owner.complete(BRIEFLY | {"language": language}), language, "a question")

    def field_changed_nothing(_: int, missed: Reply) -> bool:
        return missed.said == owner.complete(BRIEFLY).said

    persistently(
        owner,
        attempt,
        [partial(_follows_the_field, owner), partial(_follows_words, owner, COMMON), field_changed_nothing],
    )


@requirement("completion.language-hint")
@needs("recall")
@full
def test_a_language_in_another_script_is_passed_on_too(owner: Api) -> None:
    def attempt(number: int) -> None:
        language = _language_of_try(number, IN_OTHER_SCRIPTS)
        # The first try costs nothing: another rule has asked for that reply.
        reply = owner.complete(ask(language=language)) if number else completion_with(owner, language=language)
        _expect_language(reply, language, "a language in another script")

    persistently(owner, attempt, [partial(_follows_words, owner, IN_OTHER_SCRIPTS)])


@requirement("completion.language-hint")
@needs("recall")
@full
def test_a_greeting_is_in_the_language(owner: Api) -> None:
    def attempt(number: int) -> None:
        language = _language_of_try(number)
        _expect_language(owner.complete({"language": language}), language, "a greeting")

    persistently(owner, attempt, [partial(_follows_the_field, owner)])


@requirement("completion.locale")
@needs("recall")
@full
def test_the_locale_header_stands_in_for_the_language(owner: Api) -> None:
    def attempt(number: int) -> None:
        language = _language_of_try(number)
        reply = owner.using(headers=(("x-locale", language),)).complete(ask())
        _expect_language(reply, language, "x-locale")

    persistently(owner, attempt, [partial(_follows_the_field, owner)])
