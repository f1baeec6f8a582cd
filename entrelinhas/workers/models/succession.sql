-- name: sample
SELECT essay_id FROM score JOIN essay USING (essay_id)
WHERE model_id = %(model_id)s AND is_current AND annulled IS NULL
ORDER BY essay_id DESC
LIMIT %(limit)s;

-- name: pairs
SELECT new.estimates AS new, old.estimates AS old, old.margin
FROM score old
JOIN score new USING (essay_id)
WHERE old.model_id = %(old)s AND new.model_id = %(new)s AND essay_id = ANY(%(ids)s::integer[]) AND new.annulled IS NULL;
