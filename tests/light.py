"""A grading stage with no model, for testing the queue. It signs each essay each time that it does it."""

import os
import sys
import time

import psutil

SIGN = """
    UPDATE essay SET is_pending = false, metadata = metadata || jsonb_build_object(
        'times', coalesce((metadata ->> 'times')::integer, 0) + 1, 'pid', %s, 'device', %s::text
    )
    WHERE essay_id = ANY(%s)
"""
IS_FATAL = "SELECT bool_or(class_name = 'fatal') FROM essay WHERE essay_id = ANY(%s)"
HELPER = [sys.executable, "-m", "tests.light", "--helper"]


def process(context, ids):
    """An essay of the class "fatal" kills its worker."""
    if context.connection.execute(IS_FATAL, (ids,)).fetchone()[0]:
        psutil.Process().kill()
    context.connection.execute(SIGN, (os.getpid(), context.settings.device, ids))
    # A test holds this lock to keep workers in mid-batch.
    context.connection.execute("SELECT pg_advisory_xact_lock_shared(1)")
    time.sleep(0.02)


if __name__ == "__main__":
    from entrelinhas import cli
    from entrelinhas.workers.runtime import child, helper, placement

    sys.modules["entrelinhas.workers.stages.grade"] = sys.modules[__name__]
    child.COMMAND = HELPER
    placement.survey = lambda _: placement.Machine(cores=2, memory=2**36, gpus={"cpu:0": 0, "cpu:1": 0})
    helper.main() if "--helper" in sys.argv else cli.main()
