"""What Postgres's catalogue says of a schema, in a form that can be compared."""

TABLES = """
WITH tables AS (
    SELECT oid, relname FROM pg_class
    WHERE relnamespace = 'entrelinhas'::regnamespace AND relkind = 'r'
        AND relname NOT IN ('alembic_version', 'schema_history')
)
SELECT concat_ws(
    ' ', relname, attname, format_type(atttypid, atttypmod), attnotnull, attidentity, attgenerated,
    pg_get_expr(adbin, adrelid)
)
FROM tables t
JOIN pg_attribute ON attrelid = t.oid AND attnum > 0 AND NOT attisdropped
LEFT JOIN pg_attrdef ON (adrelid, adnum) = (attrelid, attnum)
UNION ALL
SELECT relname || ' ' || pg_get_constraintdef(k.oid)
FROM tables t JOIN pg_constraint k ON conrelid = t.oid AND contype <> 'n'
UNION ALL
SELECT pg_get_indexdef(indexrelid) FROM tables t JOIN pg_index ON indrelid = t.oid
WHERE indexrelid NOT IN (SELECT conindid FROM pg_constraint)
"""
THE_REST = """
WITH relations AS (SELECT * FROM pg_class WHERE relnamespace = 'entrelinhas'::regnamespace)
SELECT concat_ws(' ', relkind, relname, reloptions, pg_get_viewdef(oid), obj_description(oid, 'pg_class'))
FROM relations
UNION ALL
SELECT concat_ws(' ', relname, attname, attstorage, col_description(attrelid, attnum))
FROM relations r JOIN pg_attribute ON attrelid = r.oid AND attnum > 0 AND NOT attisdropped
UNION ALL
SELECT pg_get_triggerdef(t.oid) FROM relations r JOIN pg_trigger t ON tgrelid = r.oid AND NOT tgisinternal
UNION ALL
SELECT concat(pg_get_functiondef(oid), obj_description(oid, 'pg_proc')) FROM pg_proc
WHERE pronamespace = 'entrelinhas'::regnamespace
"""


def table_shapes(connection):
    return {line for (line,) in connection.execute(TABLES)}


def whole_shape(connection):
    return table_shapes(connection) | {line for (line,) in connection.execute(THE_REST)}
