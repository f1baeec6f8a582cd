import psycopg

from tests.support import value

LIMIT = "SELECT current_setting('join_collapse_limit')::integer"


def test_an_analysts_joins_are_ordered_by_the_planner_in_sql_and_in_psql(workspace):
    with psycopg.connect(workspace.db_url()) as psql:
        assert value(workspace, LIMIT) == psql.execute(LIMIT).fetchone()[0] >= 20
