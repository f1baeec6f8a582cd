-- name: begin
SET TRANSACTION ISOLATION LEVEL REPEATABLE READ;

-- name: export
SELECT pg_export_snapshot();

-- name: relations
SELECT relname FROM pg_class
WHERE relnamespace = 'entrelinhas'::regnamespace AND relkind = 'v'
    AND obj_description(oid, 'pg_class') NOT LIKE 'Internal:%'
ORDER BY relname;

-- name: type_names
SELECT array_agg(format_type(kind, NULL) ORDER BY number) FROM unnest(%(oids)s::oid[]) WITH ORDINALITY listed (kind, number);
