"""What may set the buildings that a program fails apart from those that it passes.

Each is a whole clause, which can stand after "where". The plainest come first, and win where two
fit equally. docs/translating.md says how a condition is worded in Korean.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from fire_escape.judge.fire.behaviour.variants import RIGHT, SmallBuilding, Variant
from fire_escape.language import N_, gettext
from fire_escape.problems.table import Problem

Test = Callable[[SmallBuilding], object]


class Condition(NamedTuple):
    name: str
    clause: str
    test: Test
    place: str = ""  # for the clause's field
    is_broad: bool = False  # so many failures meet it that it tells only without an exception

    def holds(self, building: SmallBuilding) -> bool:
        return bool(self.test(building))

    def in_words(self, problem: Problem) -> str:
        place = self.place and gettext(self.place)
        return gettext(self.clause).format(place=place, **problem.words.fields())


_SIDES = {
    "U": N_("the top row"),
    "D": N_("the bottom row"),
    "L": N_("the left column"),
    "R": N_("the right column"),
}


def _matters(**switches: Any) -> Test:
    """Whether the answer would be another with these switches."""
    variant = Variant(**switches)
    return lambda building: building.forecast(variant) != building.forecast(RIGHT)


FIRELESS = Condition("fireless", N_("there is no {fire_noun}"), lambda building: not building.fires)
ON_THE_EDGE = Condition(
    "on-the-edge",
    N_("{person} starts on the edge"),
    lambda building: building.start in building.exits,
)
NO_WAY_OUT = Condition(
    "no-way-out",
    N_("there is no way out"),
    lambda building: building.outcome(RIGHT) is None,
    is_broad=True,
)

CONDITIONS = (
    FIRELESS,
    ON_THE_EDGE,
    NO_WAY_OUT,
    Condition(
        "spread", N_("it matters that {fire} spreads"), _matters(fire_moves=""), is_broad=True
    ),
    Condition(
        "through-fire",
        N_("a way through a {fire_noun} cell would be quicker"),
        _matters(crosses_fires=True),
    ),
    Condition(
        "walls",
        N_("a wall keeps {fire} from the way out"),
        _matters(fire_crosses_walls=True),
    ),
    # A bounds test that is wrong shows on its own side of the building alone.
    *(
        Condition(
            "fire-side", N_("{fire} decides by entering {place}"), _matters(fire_avoids=side), place
        )
        for side, place in _SIDES.items()
    ),
)
