"""A plan with its edits and marks, on the grid that is searched."""

from collections.abc import Callable, Sequence
from functools import cached_property
from math import ceil

import numpy as np

from fire_escape.engine.arrays import tight_cells
from fire_escape.errors import BuildingError
from fire_escape.model.cells import Cell
from fire_escape.model.masks import FloatArray, Mask
from fire_escape.phrases import plural
from fire_escape.plans.body import BODY, ways_to_room, without_grazes
from fire_escape.plans.marks import Marks, PlanMark
from fire_escape.plans.obstacles import obstacles_of
from fire_escape.plans.plan_file import PlanFile
from fire_escape.plans.shapes import edge_of, flooded, outside_of, room_for, tight_blocks
from fire_escape.views.blocks import Blocks, Box, spelled
from fire_escape.views.regions import Labels, regions


class Layout:
    """Its masks have one value a block, except `burnable`, which has one for each of `fire_blocks`.

    A misplaced mark is left out and noted in `flaws`, since a preview is then needed most.
    """

    def __init__(self, plan: PlanFile, marks: Marks, warn: Callable[[str], object]) -> None:
        self.plan, self.marks, self._warn = plan, marks, warn
        self.flaws: list[str] = []
        if marks.coarsen > max(plan.walls.shape):
            raise BuildingError(f"--coarsen {marks.coarsen} is more than the plan's {self._size}")
        self.blocks = Blocks(plan.walls.shape, marks.coarsen)
        # On a picture the fire keeps the file's own cells, so no coarsening shuts a door to it.
        self.fire_blocks = Blocks(plan.walls.shape, 1) if plan.is_drawn else self.blocks
        self._file_walls, fire_walls, self._blocked = self._edited_walls()
        self.burnable = ~self.fire_blocks.reduce(np.maximum, fire_walls)
        # One wall cell makes its whole block a wall, so that no thin wall is lost.
        self.walls = self.blocks.reduce(np.maximum, self._file_walls)
        self.fire_walls = self.blocks.reduce(np.maximum, fire_walls)
        if self.walls.all():
            raise BuildingError("no floor is left" + " after --coarsen" * (marks.coarsen > 1))
        self.outside = np.zeros_like(self.walls)
        self.speeds = self._speeds()
        self.has_body = bool(plan.is_drawn and marks.cell_size and marks.clearance is None)
        self.tight = self._tight()

        drawn = plan.building
        has_exits = bool(marks.exits or (drawn and drawn.exits.any()))
        self.has_open_edge = not (has_exits or plan.is_drawn)
        self.exit_numbers = self._numbered_exits()
        self.exits: Mask = (self.exit_numbers > 0) & has_exits  # the marked ones
        if has_exits and not (self.exits & self.stands).any():
            self.flaws.append("every exit is blocked, or nearer to a wall than the clearance")
        if marks.outside:
            self._flood_the_outside()
        self.fires = self._drawn("fire", drawn.fires if drawn else None)
        self.fire_marks = [mark for mark in marks.fires if self._fits("fire", mark)]
        self.lit = self.under(self.fire_marks)
        if not plan.is_drawn:
            self.lit |= self.fires
        self.fires = self.in_blocks(self.lit)
        start = marks.start or (drawn and drawn.start and Box(*drawn.start, *drawn.start))
        self.start: Cell | None = None  # in the file's grid
        if start and self._fits("start", self._within_reach(PlanMark(start))):
            self.start = start.top, start.left

    @property
    def floor(self) -> Mask:
        """What is neither wall nor outside."""
        return ~(self.walls | self.outside)

    @property
    def stands(self) -> Mask:
        """Where the person can go."""
        room = self.floor & ~self.tight
        return room if self.speeds is None else room & (self.speeds > 0)

    def under(self, marks: Sequence[PlanMark]) -> Mask:
        """What can burn under the marks, on the fire's grid."""
        cells = np.zeros(self.burnable.shape, bool)
        for index in (mark.index(self.fire_blocks.side) for mark in marks):
            cells[index] = self.burnable[index]
        return cells

    def in_blocks(self, cells: Mask) -> Mask:
        """The blocks that hold any of these cells of the fire's grid."""
        return self.blocks.reduce(np.maximum, cells) if self.plan.is_drawn else cells

    @property
    def _size(self) -> str:
        return "{} x {} cells".format(*self.plan.walls.shape)

    @property
    def _body(self) -> float:
        """Its width in the file's cells."""
        return BODY / self.marks.cell_size if self.marks.cell_size else 0

    @cached_property
    def _room(self) -> Mask:
        """The file's cells where the body fits."""
        return room_for(self._file_walls, self._body)

    def _is_on_plan(self, box: Box, flag: str = "") -> bool:
        fits = box.lies_in(self.plan.walls.shape)
        if flag and not fits:
            self.flaws.append(f"{flag} {box} is off the plan of {self._size}")
        return fits

    def _edited_walls(self) -> tuple[Mask, Mask, Mask]:
        """The person's walls, the fire's, and those that were floor until they were blocked."""
        found = obstacles_of(self.plan, self.marks, self._warn)
        walls, was_floor = found.to_person, ~found.to_person
        for mark, is_wall in self.marks.edits:
            if self._is_on_plan(mark.box, "--block" if is_wall else "--open"):
                walls[mark.index()] = found.to_fire[mark.index()] = is_wall
                was_floor[mark.index()] |= not is_wall
        return walls, found.to_fire, walls & was_floor

    def _speeds(self) -> FloatArray | None:
        """A block is as slow as its slowest cell."""
        if not self.marks.slow:
            return None
        speeds = np.ones(self.plan.walls.shape)
        for box, factor in self.marks.slow:
            if self._is_on_plan(box, "--slow"):
                speeds[box.slices] = factor
        return self.blocks.reduce(np.minimum, speeds)

    def _tight(self) -> Mask:
        """The floor that is too near a wall."""
        if self.has_body:
            return tight_blocks(self.walls, self._room, self.blocks, self._body / 2)
        if radius := self.marks.clearance:
            room = ~(tight_cells(self._file_walls, radius) | self._file_walls)
            return tight_blocks(self.walls, room, self.blocks, radius)
        return np.zeros_like(self.walls)

    def _within_reach(self, mark: PlanMark) -> PlanMark:
        """Lets the body step up to a mark beside a wall. Returns the part of it that is meant."""
        if not (self.has_body and self._is_on_plan(mark.box)):
            return mark
        marked = ~self._file_walls[mark.box.slices] & (mark.painted is None or mark.painted)
        if (meant := without_grazes(marked, self._room[mark.box.slices])).sum() < marked.sum():
            meant |= self._file_walls[mark.box.slices] & (mark.painted is None or mark.painted)
            mark = PlanMark(mark.box, meant, is_rectangle=mark.painted is None)
        side = self.blocks.side
        reach = ceil(min(self._body / side, sum(self.walls.shape))) + 2  # from a room's corner
        near = Box(*(place // side for place in mark.box)).widened(reach).slices
        blocks = np.zeros_like(self.walls)
        blocks[mark.index(side)] = True
        floor = self.floor[near] & (self.speeds is None or self.speeds[near] > 0)
        room = floor & ~self._tight_at_first[near]
        self.tight[near] &= ~ways_to_room(blocks[near], floor, room, reach)
        return mark

    @cached_property
    def _tight_at_first(self) -> Mask:
        """One mark's way to room is no room for the next."""
        return self.tight.copy()

    def _numbered_exits(self) -> Labels:
        """Those of the marks in their order, and then the file's, or the stretches of the edge."""
        if self.has_open_edge:
            return regions(edge_of(self.stands), across_corners=True)
        numbers = np.zeros(self.walls.shape, np.int32)
        for number, mark in enumerate(map(self._within_reach, self.marks.exits), 1):
            if self._fits("exit", mark):
                numbers[mark.index(self.blocks.side)] = number
        numbers[~self.floor] = 0
        if self.plan.building:
            own = self._drawn("exit", self.plan.building.exits) & (numbers == 0)
            numbers += regions(own, across_corners=True) + own * np.int32(len(self.marks.exits))
        return numbers

    def _flood_the_outside(self) -> None:
        """What the seeds reach without crossing a wall or an exit."""
        marks = [mark for mark in self.marks.outside if self._fits("outside cell", mark)]
        for mark in marks:
            if mark.painted is None and self.exits[mark.index(self.blocks.side)].any():
                self.flaws.append("an --outside cell is on an exit; choose one in the margin")
        if self.plan.is_drawn:
            exits = self.under([mark for mark in self.marks.exits if self._is_on_plan(mark.box)])
            free = ~(self._file_walls | exits | self.blocks.expand(self.exits))
            outside = outside_of(free, self._room, self.under(marks), self._body)
        else:
            outside = flooded(~(self.walls | self.exits), self.under(marks))
        self.outside = self.in_blocks(outside) & ~self.walls
        self.burnable &= ~outside

    def _drawn(self, what: str, cells: Mask | None) -> Mask:
        """The floor under the file's own marks."""
        if cells is None:
            return np.zeros_like(self.walls)
        marked = self.blocks.reduce(np.maximum, cells & ~self._file_walls)
        if lost := int((marked & ~self.floor).sum()):
            self._warn(f"--coarsen or --outside removes {plural(lost, what)} of the file")
        return marked & self.floor

    def _fits(self, what: str, mark: PlanMark) -> bool:
        """A mark must cover some floor, and for the person some room to stand."""
        usable = self.stands if what in ("exit", "start") else self.floor
        cells, under, side = mark.index(), mark.index(self.blocks.side), self.blocks.side
        if not self._is_on_plan(mark.box):
            flaw = f"is off the plan of {self._size}"
        elif usable[under].any() or (what == "fire" and self.under([mark]).any()):
            return True
        elif what in ("exit", "fire") and self._blocked[cells].any():
            if what == "fire":  # closing an exit is an everyday question, but this hides a danger
                self._warn(f"the fire {mark} is blocked, and left out")
            return False
        elif self._file_walls[cells].all():
            unknown = self.plan.unknown is not None and self.plan.unknown[cells].all()
            flaw = "is on unknown space" if unknown else "is on a wall"
        elif self.walls[under].all():
            flaw = f"is on a wall after --coarsen {side}"
        elif self.outside[under].any():
            flaw = "is outside (if --outside has leaked in, close the gap with --exit or --block)"
        elif self.tight[under].any():
            flaw = "is nearer to a wall than the clearance"
            flaw = f"is in a gap of under {BODY:g} m" if self.has_body else flaw
            flaw += f" after --coarsen {side}" * (side > 1)
        else:
            flaw = "is where --slow has a factor of 0"
        nearest = self.blocks.nearest(usable, mark.box)
        room = " with room to stand" if (usable != self.floor).any() else ""
        remedy = f"the nearest floor cell{room} is {spelled(nearest)}" if nearest else None
        self.flaws.append(f"the {what} {mark} {flaw}; {remedy or f'there is no floor{room}'}")
        return False
