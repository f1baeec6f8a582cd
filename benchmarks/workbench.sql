-- name: is_filled
SELECT EXISTS (SELECT FROM essay_file WHERE collection = 'synthetic');

-- name: ids
SELECT (SELECT max(essay_id) FROM essay) AS essay_id, pattern_id, occurrence_id
FROM patterns JOIN pattern_members USING (pattern_id)
WHERE size = 3
ORDER BY support DESC, occurrence_id
LIMIT 1;
