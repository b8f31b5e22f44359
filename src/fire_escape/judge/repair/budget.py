"""The work that the search for a fix may do, counted in runs on tiny inputs."""

RUNS = 60_000
RUNS_FOR_PROGRESS = 15_000  # earned by a step that clearly beats all before it
RUNS_FOR_A_BUILD = 1500  # which take about as long
FUEL_FOR_A_RUN = 10_000  # turns of loops that count as one more
BACKSTOP_SECONDS = 180  # only a very slow machine or program gets this far
