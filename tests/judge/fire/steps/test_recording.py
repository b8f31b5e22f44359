"""What a recording says that a program holds, against what the program itself says."""

import json

from submitted import source_of

from fire_escape.judge.fire.steps.recording import record
from fire_escape.judge.languages.building import built
from fire_escape.judge.settings import Settings
from fire_escape.judge.trace.tracer import tracer_for
from fire_escape.problems.table import PROBLEMS

BUILDING = "#####\n#@...\n#.#.#\n#*..#\n#####"
# Its grids are padded and lie on their side, and one function fills both under other names.
PROGRAM = """\
import json, sys
from collections import deque
h, w = map(int, input().split())
rows = [input() for _ in range(h)]
def search(mark, times, q):
    for r in range(h):
        for c in range(w):
            if rows[r][c] == mark:
                q.append((c + 1, r + 1))
                times[c + 1][r + 1] = 0
    while q:
        x, y = q.popleft()
        for a, b in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            if 0 < a <= w and 0 < b <= h and rows[b - 1][a - 1] != "#" and times[a][b] < 0:
                times[a][b] = times[x][y] + 1
                q.append((a, b))
                log.append([[*each] for each in q])
fire = [[-1] * (h + 2) for _ in range(w + 2)]
walk = [[-1] * (h + 2) for _ in range(w + 2)]
queue, log = deque(), []
search("F", fire, queue)
search("J", walk, queue)
sys.stderr.write(json.dumps({"fire": fire, "walk": walk, "queues": log}))
print("%d" % 4)
"""


def test_grids_and_queues_hold_what_the_program_holds():
    problem = PROBLEMS["boj4179"]
    with built(source_of(PROGRAM), problem) as program, tracer_for(program.source) as tracer:
        judge = Settings().judge(problem, program)
        trial = judge.kept_trial((BUILDING,))
        recording = record(program, tracer, trial, None, judge.kept_trial, 1)
    told, steps = json.loads(trial.run.stderr), recording.steps

    held = {(each.name, each.cell): each.value for step in steps for each in step.changes}
    for name in "fire", "walk":
        title = f"{name}[column][row]"
        assert (title, 1) in recording.grids
        shown = [[held[title, (row, column)] for row in range(5)] for column in range(5)]
        assert shown == [[str(value) for value in each[1:-1]] for each in told[name][1:-1]]

    pushes = (step.changes for step in steps if step.line == 16)
    queues = [[each.value for each in changes if each.name == "queue"][-1] for changes in pushes]
    assert [[json.loads(entry) for entry, _ in each] for each in queues] == told["queues"]
    assert steps[-1].notes == (("print", "", "'4'"),)


def test_a_table_of_directions_is_not_drawn_as_a_building():
    text = PROGRAM.replace("def search", "WAYS = [[1, 0], [-1, 0], [0, 1], [0, -1]]\ndef search")
    text = text.replace(
        "for a, b in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):", "for k in 0, 1, 2, 3:"
    )
    text = text.replace(
        "if 0 < a", "i, j = 0, 1; a, b = x + WAYS[k][i], y + WAYS[k][j]\n            if 0 < a"
    )
    with built(source_of(text)) as program, tracer_for(program.source) as tracer:
        judge = Settings().judge(PROBLEMS["boj4179"], program)
        recording = record(
            program, tracer, judge.kept_trial((BUILDING,)), None, judge.kept_trial, 1
        )
    assert {title.partition("[")[0] for title, _ in recording.grids} == {"rows", "fire", "walk"}
