-- name: uses
WITH ours (class_id, object_id) AS (
    SELECT 'pg_class'::regclass, unnest(%(views)s::oid[])
    UNION ALL
    SELECT 'pg_proc'::regclass, unnest(%(functions)s::oid[])
    UNION ALL
    SELECT 'pg_trigger'::regclass, unnest(%(triggers)s::oid[])
),
-- A view is also the type of its rows.
targets (class_id, object_id, label) AS (
    SELECT 'pg_class'::regclass, id, 'VIEW ' || id::regclass FROM unnest(%(views)s::oid[]) id
    UNION ALL
    SELECT 'pg_type'::regclass, unnest(ARRAY[oid, typarray]), 'VIEW ' || typrelid::regclass
    FROM pg_type
    WHERE typrelid = ANY(%(views)s::oid[])
    UNION ALL
    SELECT 'pg_proc'::regclass, id, 'FUNCTION ' || id::regprocedure FROM unnest(%(functions)s::oid[]) id
),
uses AS (
    SELECT
        t.label,
        CASE WHEN r.oid IS NULL THEN d.classid::regclass ELSE 'pg_class' END AS class_id,
        coalesce(r.ev_class, d.objid) AS object_id,
        array_agg(DISTINCT a.attname::text ORDER BY a.attname::text) AS columns
    FROM targets t
    JOIN pg_depend d ON (d.refclassid, d.refobjid) = (t.class_id, t.object_id) AND d.deptype IN ('n', 'a')
    LEFT JOIN pg_rewrite r ON d.classid = 'pg_rewrite'::regclass AND r.oid = d.objid AND r.rulename = '_RETURN'
    LEFT JOIN pg_attribute a ON (a.attrelid, a.attnum) = (d.refobjid, d.refobjsubid)
    GROUP BY 1, 2, 3
)
SELECT
    u.label,
    named.type || ' ' || named.identity AS dependent,
    u.columns,
    CASE
        WHEN named.type IN ('function', 'procedure') THEN pg_get_functiondef(u.object_id)
        WHEN named.type = 'view' THEN (
            SELECT concat(
                'CREATE OR REPLACE VIEW ', named.identity, ' WITH (' || array_to_string(reloptions, ', ') || ')',
                ' AS ', pg_get_viewdef(oid)
            )
            FROM pg_class
            WHERE oid = u.object_id
        )
    END AS definition
FROM uses u, pg_identify_object(u.class_id, u.object_id, 0) named
WHERE (u.class_id, u.object_id) NOT IN (TABLE ours)
ORDER BY 2, 1;

-- name: empty_view
SELECT format('CREATE OR REPLACE VIEW %%s AS SELECT %%s', attrelid::regclass, string_agg(
    concat(
        'NULL::', format_type(atttypid, atttypmod), ' COLLATE ' || nullif(attcollation, 0)::regcollation,
        ' AS ', quote_ident(attname)
    ),
    ', ' ORDER BY attnum
))
FROM pg_attribute
WHERE attrelid = %(oid)s::oid
GROUP BY attrelid;

-- name: empty_function
SELECT format(
    'CREATE OR REPLACE FUNCTION %%I(%%s) RETURNS %%s LANGUAGE plpgsql AS %%L',
    proname, pg_get_function_arguments(oid), pg_get_function_result(oid), %(body)s::text
)
FROM pg_proc
WHERE oid = %(oid)s::oid;

-- name: function_body
SELECT prosrc FROM pg_proc WHERE oid = %(oid)s::oid;
