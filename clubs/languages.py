"""Which language is spoken to whom. `docs/languages.md` has the rules.

A request is answered in its reader's language, which Django's `LocaleMiddleware` finds. What a whole room
reads is in the club's, and a job runs in that of whoever started it.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import wraps
from typing import ParamSpec, TypeVar

from django.conf import settings
from django.utils import translation

from clubs.errors import Refusal

Parameters = ParamSpec("Parameters")
Made = TypeVar("Made")


def on_offer() -> list[tuple[str, str]]:
    """Each code, with the language's name for itself."""
    return list(settings.LANGUAGES)


def current() -> str:
    return translation.get_language() or settings.LANGUAGE_CODE


def speaking(code: str) -> AbstractContextManager[None]:
    """English stands in for a language that is not on offer, such as one that a backup brought."""
    return translation.override(code if code in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE)


def in_english(make: Callable[Parameters, Made]) -> Callable[Parameters, Made]:
    """For a function that makes a file for programs, which is the same whoever asks. It must only read.

    A refusal is for the reader, so the function is then run again to word it in their language.
    """

    @wraps(make)
    def made(*args: Parameters.args, **kwargs: Parameters.kwargs) -> Made:
        try:
            with speaking(settings.LANGUAGE_CODE):
                return make(*args, **kwargs)
        except Refusal:
            if current() != settings.LANGUAGE_CODE:
                make(*args, **kwargs)
            raise

    return made
