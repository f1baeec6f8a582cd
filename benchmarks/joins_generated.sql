-- name: relations
SELECT relname, array_agg(attname::text ORDER BY attnum)
FROM pg_class c
JOIN pg_attribute a ON a.attrelid = c.oid
WHERE relnamespace = 'entrelinhas'::regnamespace AND relkind = 'v'
    AND obj_description(c.oid, 'pg_class') NOT LIKE 'Internal:%'
GROUP BY relname
ORDER BY relname;

-- name: sample
-- The same values at every run, and not always the commonest.
SELECT {columns} FROM (SELECT {columns} FROM {name} LIMIT 20000) head
WHERE ({columns}) IS NOT NULL
ORDER BY md5(ROW({columns})::text)
LIMIT 1;
