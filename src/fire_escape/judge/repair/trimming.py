"""Takes out of a version that passes the examples whatever they do not need."""

from collections.abc import Callable, Sequence

from fire_escape.judge.repair.differences import undoings
from fire_escape.judge.repair.disabling import removals, spare_tests
from fire_escape.judge.repair.edits import Splice, Version, edit
from fire_escape.judge.repair.families import INDIVISIBLE
from fire_escape.judge.repair.families.conditions import maybe_needless
from fire_escape.judge.repair.outline import Outline
from fire_escape.judge.repair.standings import Standings


class Trimmer:
    def __init__(
        self, start: Version, standings: Standings, outline_of: Callable[[str], Outline]
    ) -> None:
        self.standings, self.screen = standings, standings.screen
        self.settled = start.text  # its changes are not undone: the screen cannot judge them
        self._outline_of, self._original = outline_of, outline_of(start.text)

    def fewest(self, version: Version, earlier: tuple[str, ...] = ()) -> Version:
        """Without the changes that no example needs, and the tests that the others make idle."""
        outline = self._outline_of(version.text)
        changes = list(undoings(self.settled, outline.root))
        splices = changes if changes[1:] else []
        splices += maybe_needless(outline, self._original)
        earlier = (*earlier, version.text)  # or else two splices may undo each other for ever
        passing = self._passing(version, splices).values()
        whole = [each for each in version.edits if each.family in INDIVISIBLE]
        sound = (each for each in passing if all(e.is_part_of(each.text) for e in whole))
        shorter = next((each for each in sound if each.text not in earlier), None)
        return self.fewest(shorter, earlier) if shorter else version

    def plainer(self, fix: Version) -> Version | None:
        """Without a piece of code that it has changed, if it passes the examples that way too."""
        original, outline = self._original, self._outline_of(fix.text)
        tests, others = list(spare_tests(original, outline)), list(removals(original, outline))
        alarms, traps = [each.alarm for each in tests], [each.trap for each in tests]
        passing = self._passing(fix, [*alarms, *traps, *others])
        idle = [t.removal for t in tests if t.trap in passing and t.alarm not in passing]
        splices = [*idle, *(each for each in others if each in passing)]
        return fix.after(edit(0, splices[0])) if splices else None

    def _passing(self, base: Version, splices: Sequence[Splice]) -> dict[Splice, Version]:
        """Those of the splices with which it passes all the examples, and what each makes."""
        if not splices:
            return {}
        standings, settled = self.standings, self._outline_of(self.settled)
        edits = [edit(0, splice) for splice in splices]
        versions = self.screen.load(base, self._outline_of(base.text), edits)
        versions = [each for each in versions if settled.keeps_assignments(each.text)]
        for examples in (standings.examples[:20], standings.examples_for(base), standings.spare):
            versions = self.screen.passing_all(versions, examples)
        # A judge may mind the empty lines of a debugging print, which the examples do not.
        return {v.edits[-1].splices[0]: v for v in versions if self._lines(v) <= self._lines(base)}

    def _lines(self, version: Version) -> int:
        examples = self.standings.examples
        self.screen.run([version], examples)
        return sum(self.screen.outcome(version, each).output.count(b"\n") for each in examples)
