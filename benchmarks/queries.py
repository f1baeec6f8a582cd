"""How long each query takes on a mined workspace, as a whole command.

python -m benchmarks.queries HOME
"""

import shlex
import sys
from functools import partial

import entrelinhas
from benchmarks.support import run_command, seconds

home = sys.argv[1]
with entrelinhas.open(home) as workspace:
    pattern_id = workspace.patterns("escravidao").pattern_id[0]
    window_id = workspace.members(pattern_id).window_id[0]

for line in (
    "status",
    "scores",
    "sql 'SELECT count(*) FROM occurrences'",
    "patterns escravidao",
    "patterns escravidao --centres",
    f"members {pattern_id}",
    f"slots {pattern_id}",
    f"similar {window_id}",
    "concordance senhor --sort right",
    "collocates senhor",
    "occurrences escravidao",
    "topic senses escravidao",
    "distribution escravidao --by author",
    "distribution escravidao --by chapter --patterns",
    "keyness escravidao --focus year=..1880",
    "keyness escravidao --focus year=..1880 --patterns",
    "books cluster escravidao",
    "statistics books",
    "statistics pairs escravidao",
    "statistics groups escravidao",
):
    print(f"{seconds(partial(run_command, home, *shlex.split(line)), 3):5.2f} s  {line}")
