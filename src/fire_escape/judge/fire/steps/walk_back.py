"""The loop that puts a route's moves together, after the way out has been found."""

from fire_escape.judge.fire.steps.answer import carries
from fire_escape.judge.fire.steps.search import Search
from fire_escape.judge.languages.syntax import Node
from fire_escape.judge.trace.events import Event
from fire_escape.judge.trace.flow import loops_around
from fire_escape.judge.trace.sites import names_bound_by, place_of
from fire_escape.model.cells import MOVES


def walk_back(search: Search, found_at: Event, has_moves: bool = True) -> tuple[Node, Event] | None:
    """With its first move or, if none is seen, its first event."""
    outer = [loop for site in (found_at.site, *found_at.calls) for loop in loops_around(site.node)]
    later = [each for each in search.events[found_at.time :] if each not in search.handled]
    stores = (each for each in later if each.site.kind in ("write", "call", "print"))
    moves = [each for each in stores if any(carries(each, letter) for letter in MOVES)]
    if moves and not has_moves:
        return None  # they are put together, and then not printed
    for event in (*(each for each in moves if each.site.kind != "print"), *later):
        loops = (loop for loop in loops_around(event.site.node) if loop not in outer)
        if walks := [e for e in loops if e.kind == "while" or (has_moves and _moves_on(e))]:
            return walks[0], event
    return None


def _moves_on(loop: Node) -> bool:
    """Whether its body changes an index of a grid that it reads. Most `for` loops only print."""
    body = loop.part("body") or loop
    places = filter(None, map(place_of, body.all("index")))
    indices = {key.text for place in places if place.keys[1:] for key in place.keys}
    changes = (node for node in body.all("assign", "update") if not node.is_under("for"))
    return any(name.text in indices for node in changes for name in names_bound_by(node))
