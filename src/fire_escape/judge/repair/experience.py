"""What each edit did to earlier versions of a program, by which it is tried sooner or later."""

from collections.abc import Iterable

from fire_escape.judge.repair.edits import Edit, Splice, Version

FOR_HELP, FOR_HARM = -1.5, 1.5  # added to its cost


class Experience:
    def __init__(self) -> None:
        self._changes: dict[object, float] = {}
        self._tried: set[tuple[Version, object]] = set()

    def take(self, base: Version, edits: Iterable[Edit], most: int) -> list[Edit]:
        """The likeliest of those that have not yet been tried on `base`."""
        keys = {each: _key(base, each) for each in edits}
        new = [each for each, key in keys.items() if (base, key) not in self._tried]
        new.sort(key=lambda each: each.cost + self._changes.get(keys[each], 0))
        self._tried.update((base, keys[each]) for each in new[:most])
        return new[:most]

    def note(self, base: Version, versions: Iterable[Version], change: float) -> None:
        self._changes.update((_key(base, each.edits[-1]), change) for each in versions)


def _key(base: Version, edit: Edit) -> object:
    """The same in every version in which the lines of the edit are the same."""
    return tuple(_place(base.text, splice) for splice in edit.splices)


def _place(text: str, splice: Splice) -> object:
    start = text.rfind("\n", 0, splice.start) + 1
    lines = text[start : text.find("\n", splice.end)]
    return lines, text.count(lines, 0, start), splice.start - start, splice.end - start, splice.text
