"""Builds a source with its probes, and runs it."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace

from fire_escape.judge.languages.building import Build, built
from fire_escape.judge.languages.record import CompileError, Source
from fire_escape.judge.languages.syntax import Node, parse
from fire_escape.judge.run.runs import MEGABYTE, Allowance, Run
from fire_escape.judge.run.threads import in_advance
from fire_escape.judge.trace.events import MOST_EVENTS, REPORT, Event, events_in
from fire_escape.judge.trace.probing import with_probes
from fire_escape.judge.trace.sites import Site

LONGEST_SOURCE = 30_000  # characters, and so fewer sites than the probes can count
TO_TRACE = Allowance(seconds=4, memory=1024 * MEGABYTE, output=16 * MEGABYTE)
# A site that reports `OFTEN` times in a tiny building that ends well only fills a large array.
KEPT_OF_A_FILL, KEPT_OF_A_LONG_RUN = 150, 800
KEPT_OF_A_HANG = 6000  # events in all, where only its first steps are wanted


@dataclass(frozen=True)
class Trace:
    run: Run  # with the program's own output alone
    events: Sequence[Event]
    silenced: Collection[Site] = ()  # whose later events are missing

    @property
    def is_cut_short(self) -> bool:
        """Not every report that is kept makes an event."""
        return len(self.events) > 0.8 * MOST_EVENTS


@dataclass(frozen=True)
class Tracer:
    program: Build
    tree: Node
    sites: Sequence[Site]
    _traces: dict[tuple[bytes, bool], Trace] = field(default_factory=dict)

    def trace(self, data: bytes, seconds: float = 0, *, is_long: bool = False) -> Trace:
        """A long trace keeps more of what a busy site reports, as a search for repeats needs."""
        if (data, is_long) not in self._traces:
            run = self.program(data, TO_TRACE._replace(seconds=seconds or TO_TRACE.seconds))
            self._traces[data, is_long] = self._read(run, is_long)
        return self._traces[data, is_long]

    def _read(self, run: Run, is_long: bool) -> Trace:
        own = replace(run, stdout=REPORT.sub(b"", run.stdout))
        of_a_site = KEPT_OF_A_LONG_RUN if is_long else KEPT_OF_A_FILL
        in_all = KEPT_OF_A_HANG if run.stopped and not is_long else MOST_EVENTS
        try:
            return Trace(own, *events_in(run.stdout, self.sites, of_a_site, in_all))
        except (ValueError, TypeError, IndexError):
            return Trace(own, [])


@contextmanager
def tracer_for(source: Source) -> Iterator[Tracer | None]:
    """None if the source cannot be given probes."""
    language = source.language
    if not (language.grammar and language.probes) or len(source.text) > LONGEST_SOURCE:
        yield None
        return
    tree, spared = parse(source.text, language.grammar), set[int]()
    with ExitStack() as stack:
        tracer = None
        for _ in range(2):  # the second time without the lines that the compiler refused
            try:
                probed, sites = with_probes(tree, language.probes, spared)
                text, support = language.probes.attach(probed)
                program = built(source.with_text(text), kind="watch", support=support)
                tracer = Tracer(stack.enter_context(program), tree, sites)
                break
            except CompileError as error:
                spared = set(map(int, re.findall(r"\.[a-z+]+:(\d+):", str(error))))
            except RecursionError:  # an expression of hundreds of terms
                break
        yield tracer


class Tracers:
    """Builds each source with its probes once, and keeps that build as long as `builds`."""

    def __init__(self, builds: ExitStack) -> None:
        self._builds = builds
        self._begun: list[tuple[Source, Callable[[], Tracer | None]]] = []

    def begin(self, source: Source) -> Callable[[], Tracer | None]:
        """On another core, since this build takes longer than all the watching."""
        if all(source != each for each, _ in self._begun):
            self._begun.append((source, self._builds.enter_context(in_advance(tracer_for(source)))))
        return next(result for each, result in self._begun if each == source)

    def of(self, plain: Build) -> Tracer | None:
        tracer = self.begin(plain.source)()
        return tracer and replace(tracer, program=tracer.program.run_like(plain))
