"""The language of messages. A message is a whole sentence with named fields, filled in after it
has been translated: `gettext("The row has {cells} cells.").format(cells=3)`.

It is English except inside `spoken`, which holds for every thread. docs/translating.md has more.
"""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from gettext import NullTranslations

LANGUAGE_CODES = ("en", "ko")
TRANSLATIONS = os.path.join(os.path.dirname(__file__), "translations")


class spoken:
    """A `with` block in one language. `choose` is first asked for it when a message is needed."""

    def __init__(self, choose: Callable[[], str]) -> None:
        self._choose = choose
        self._is_loaded = False
        self._catalogue: NullTranslations | None = None

    def __enter__(self) -> None:
        global _current
        self._before, _current = _current, self

    def __exit__(self, *_: object) -> None:
        global _current
        _current = self._before

    def catalogue(self) -> NullTranslations | None:
        if not self._is_loaded:  # two threads may both load it, which does no harm
            if (language := self._choose()) != "en":
                from gettext import GNUTranslations

                with open(os.path.join(TRANSLATIONS, f"{language}.mo"), "rb") as file:
                    self._catalogue = GNUTranslations(file)
            self._is_loaded = True
        return self._catalogue


def untranslated() -> spoken:
    """A `with` block in which messages stay in English."""
    return spoken(lambda: "en")


_current: spoken = untranslated()


def gettext(message: str) -> str:
    catalogue = _current.catalogue()
    return catalogue.gettext(message) if catalogue and message else message


def ngettext(singular: str, plural: str, count: int) -> str:
    if catalogue := _current.catalogue():
        return catalogue.ngettext(singular, plural, count)
    return singular if count == 1 else plural


def N_(message: str) -> str:
    """Mark a message in a table, which `gettext` translates when it is used."""
    return message
