-- name: drop_requests
DELETE FROM score_request WHERE score_request_id IN (SELECT score_request_id FROM score_request WHERE turn > 0 FOR UPDATE SKIP LOCKED);

-- name: drop_retrainings
DELETE FROM training WHERE finished_at IS NULL AND settings ? 'upgrade_id' AND NOT is_held('train', training_id);

-- name: queue_training
INSERT INTO training (kind, settings) VALUES (%(kind)s, %(settings)s);

-- name: has_queued_training
UPDATE upgrade SET retrains = false WHERE upgrade_id = %(upgrade_id)s;

-- name: retrainings
SELECT count(finished_at) AS retrained, count(*) - count(finished_at) AS not_retrained
FROM training WHERE (settings -> 'upgrade_id')::integer = %(upgrade_id)s;

-- name: is_waiting
SELECT NOT EXISTS (SELECT FROM unfinished WHERE stage = 'publish');

-- name: wanted_calibrations
-- Those of the grades that are shown, and those that the model only carried over, unless it has its own.
SELECT DISTINCT ON (collection) nullif(collection, '') AS collection, grader
FROM calibration c
WHERE CASE WHEN model_id = %(model_id)s THEN is_carried ELSE NOT is_carried AND model_id IN (TABLE shown_models) END
    AND NOT EXISTS (
        SELECT FROM calibration own WHERE own.model_id = %(model_id)s AND own.collection = c.collection AND NOT own.is_carried
    )
ORDER BY collection, created_at DESC;

-- name: note_replaced
UPDATE score old SET replaced_in = %(upgrade_id)s
FROM score new
WHERE old.is_shown AND old.model_id <> new.model_id AND new.essay_id = old.essay_id AND new.model_id = %(model_id)s;

-- name: moves
SELECT count(new.total) AS essays, count(*) FILTER (WHERE new.total <> old.total) AS changed,
    coalesce(round(avg(new.total - old.total)), 0)::integer AS mean_change,
    coalesce(max(abs(new.total - old.total)), 0) AS largest_change,
    count(*) FILTER (WHERE new.total IS NOT NULL AND (new.annulled IS NULL) <> (old.annulled IS NULL)) AS annulments,
    count(*) - count(new.total) AS kept
FROM score old
JOIN essay USING (essay_id)
LEFT JOIN score new ON new.essay_id = old.essay_id AND new.model_id = %(model_id)s
WHERE is_current AND old.is_shown AND old.model_id <> %(model_id)s;
