-- name: objects
SELECT 'VIEW' AS kind, relname::text AS name, 'VIEW ' || oid::regclass AS label, oid
FROM pg_class
WHERE relnamespace = 'entrelinhas'::regnamespace AND relkind = 'v'
UNION ALL
SELECT 'FUNCTION', proname, 'FUNCTION ' || oid::regprocedure, oid
FROM pg_proc
WHERE pronamespace = 'entrelinhas'::regnamespace AND prokind = 'f'
UNION ALL
SELECT 'TRIGGER', t.tgname, format('TRIGGER %I ON %s', t.tgname, t.tgrelid::regclass), t.oid
FROM pg_trigger t
JOIN pg_class c ON c.oid = t.tgrelid
WHERE c.relnamespace = 'entrelinhas'::regnamespace AND NOT t.tgisinternal
ORDER BY label;
