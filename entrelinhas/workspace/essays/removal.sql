-- name: pause_ingest
-- A load that is under way could add a version that this would not see.
SELECT pg_advisory_xact_lock(hashtext('entrelinhas.ingest'), hashtext(collection))
FROM (SELECT DISTINCT collection FROM essay_file ORDER BY 1) collections;

-- name: versions
SELECT essay_id, is_current FROM essay
WHERE essay_id = %(essay_id)s::bigint OR student_id = %(student_id)s::integer
    OR essay_file_id = ANY(ARRAY(SELECT essay_file_id FROM essay_file WHERE collection = %(collection)s::text));

-- name: forget_collection
DELETE FROM essay_file WHERE collection = %(collection)s;
