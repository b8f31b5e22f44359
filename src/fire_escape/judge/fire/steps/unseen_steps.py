"""Lines that have hardly run, or never, get the role of their like."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace

from fire_escape.judge.fire.steps.roles import Role, Roles, stores
from fire_escape.judge.trace.sites import Site


def with_unseen_steps(roles: Roles, sites: Sequence[Site]) -> Roles:
    known = [role for each in roles.values() for role in each if not role.flag]
    found = dict(roles)
    for site in filter(stores, sites):
        for like in (*_copied_steps(site, known), *_steps_like_seeds(site, known)):
            twins = dict(zip(like.site.operands, site.operands, strict=True))
            coordinates = tuple(twins[node] for node in like.coordinates)
            if all(node.variables for node in coordinates):
                step = replace(like, site=site, coordinates=coordinates)
                found.setdefault((site, like.calls), [step])
    return found


def _copied_steps(site: Site, known: Sequence[Role]) -> list[Role]:
    """As where the four ways are written out one by one."""
    alike = (r for r in known if r.act == "step" and _likeness(r.site) == _likeness(site))
    return sorted(alike, key=lambda role: abs(role.site.line - site.line))


def _likeness(site: Site) -> Hashable:
    statement = site.node.statement or site.node
    texts = tuple(each.text for each in statement.all("text", "truth"))
    return site.subject, len(site.operands), texts, site.node.inside("for", "while", "function")


def _steps_like_seeds(site: Site, known: Sequence[Role]) -> Iterator[Role]:
    """A search that never moves would store its next cells where it stored its first."""
    for take in known:
        loop = take.site.node.inside("for", "while") if take.site.kind == "call" else None
        own = [role for role in known if role.actor == take.actor]
        if take.act != "take" or not (take.actor and loop and loop.holds(site.node)):
            continue
        if any(role.act == "step" for role in own):
            continue
        for seed in own:
            is_alike = (seed.site.kind, seed.site.subject) == (site.kind, site.subject)
            if seed.act == "seed" and is_alike and len(seed.site.operands) == len(site.operands):
                yield replace(seed, act="step", calls=take.calls)
