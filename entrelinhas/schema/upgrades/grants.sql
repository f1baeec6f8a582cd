-- name: grants
WITH lists AS (
    SELECT 'VIEW ' || oid::regclass AS label, 'TABLE ' || oid::regclass AS target, '' AS columns,
        coalesce(relacl, acldefault('r', relowner)) AS list, relowner AS owner
    FROM pg_class
    WHERE oid = ANY(%(views)s::oid[])
    UNION ALL
    SELECT 'VIEW ' || attrelid::regclass, 'TABLE ' || attrelid::regclass, format('(%%I)', attname), attacl, NULL
    FROM pg_attribute
    WHERE attrelid = ANY(%(views)s::oid[])
    UNION ALL
    SELECT 'FUNCTION ' || oid::regprocedure, 'FUNCTION ' || oid::regprocedure, '',
        coalesce(proacl, acldefault('f', proowner)), proowner
    FROM pg_proc
    WHERE oid = ANY(%(functions)s::oid[])
)
SELECT
    label,
    format('%%s %%s ON %%s', privilege_type, columns, target) AS privilege,
    CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END AS role,
    is_grantable
FROM lists, aclexplode(list)
WHERE grantee IS DISTINCT FROM owner;
