"""A grading stage with no model, for testing the queue. It signs each essay each time that it does it."""

import sys
import time

SIGN = """
    UPDATE essay SET is_pending = false, metadata = metadata || jsonb_build_object(
        'times', coalesce((metadata ->> 'times')::integer, 0) + 1, 'batch', txid_current()
    )
    WHERE essay_id = ANY(%s)
"""


def process(context, ids):
    context.connection.execute(SIGN, (ids,))
    # A test holds this lock to keep workers in mid-batch.
    context.connection.execute("SELECT pg_advisory_xact_lock_shared(1)")
    time.sleep(0.02)


if __name__ == "__main__":
    from entrelinhas.cli import main

    sys.modules["entrelinhas.workers.grade"] = sys.modules[__name__]
    main()
