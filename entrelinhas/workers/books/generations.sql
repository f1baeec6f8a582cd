-- name: advance
UPDATE space SET generation = generation + 1
WHERE space_id IN (
    SELECT space_id FROM space
    WHERE space_id = ANY(%(space_ids)s::integer[]) OR topic_id = ANY(%(topic_ids)s::integer[])
    ORDER BY space_id
    FOR NO KEY UPDATE
);
