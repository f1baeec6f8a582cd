TIMES = "SELECT metadata ->> 'times', count(*) FROM essays GROUP BY 1 ORDER BY 1"
BLOCKED = """
    SELECT count(*) FROM pg_locks JOIN pg_database d ON d.oid = database
    WHERE locktype = 'advisory' AND NOT granted AND datname = current_database()
"""


def grading(workspace):
    return workspace.status().set_index("stage").loc["grade"]
