-- name: status
WITH pending AS (SELECT stage, count(*) AS rows FROM backlog GROUP BY stage),
failed AS (
    SELECT stage, count(*) AS rows,
        array_to_string((array_agg(subject_id || ': ' || error ORDER BY subject_id))[:3], '; ') AS errors
    FROM failures
    GROUP BY stage
),
done (stage, rows) AS (
    VALUES
        ('grade', (SELECT count(*) FROM essay WHERE is_current AND NOT is_pending)),
        ('tag', (SELECT count(*) FROM book WHERE tagger_id IS NOT NULL)),
        ('publish', (SELECT count(*) FROM upgrade WHERE role = 'grader' AND finished_at IS NOT NULL)),
        ('retag', (SELECT count(*) FROM upgrade WHERE role = 'tagger' AND finished_at IS NOT NULL)),
        ('match', (SELECT count(*) FROM book WHERE matched_revision = (SELECT topics_revision FROM workspace))),
        ('embed', (SELECT count(DISTINCT sentence_id) FROM occurrence JOIN item USING (occurrence_id) WHERE size = 1)),
        ('count', (SELECT count(*) FROM book WHERE counted_model_id = (SELECT active_model('book-encoder')))),
        ('senses', (SELECT count(*) FROM space WHERE senses_generation = generation)),
        ('link', (SELECT count(*) FROM graphs WHERE is_current)),
        ('families', (SELECT count(*) FROM minings WHERE is_current)),
        ('words', (SELECT count(*) FROM word_vector WHERE position = 0)),
        ('passages', (SELECT count(*) FROM passage_vector WHERE model_id = (SELECT active_model('book-encoder')))),
        ('index', (SELECT count(to_regclass('passage_vector_hnsw_' || active_model('book-encoder'))))),
        ('train', (SELECT count(*) FROM training WHERE finished_at IS NOT NULL))
),
live AS (
    SELECT stage, count(*) FILTER (WHERE NOT faults ? stage) AS workers,
        string_agg(DISTINCT host || ': ' || (faults ->> stage), '; ') AS faults
    FROM workers, unnest(stages) stage
    GROUP BY stage
),
pace AS (
    SELECT stage, sum(row_count) / nullif(sum(seconds), 0) * greatest(max(workers), 1) AS per_second
    FROM batch LEFT JOIN live USING (stage)
    GROUP BY stage
),
waiting (stage, rows) AS (
    SELECT 'grade', count(*) FROM essay WHERE prompt_id IS NULL AND is_current
)
SELECT stage, coalesce(done.rows, 0) AS done, coalesce(pending.rows, 0) AS pending, coalesce(failed.rows, 0) AS failed,
    coalesce(live.workers, 0) AS workers,
    round(per_second::numeric * 60) AS per_minute,
    (ceil(pending.rows / nullif(per_second, 0)) * interval '1 second')::text AS time_left,
    nullif(concat_ws(
        '; ', nullif(waiting.rows, 0) || ' waiting for a prompt', live.faults, failed.errors
    ), '') AS errors
FROM unnest(%(stages)s::text[]) WITH ORDINALITY listed (stage, number)
LEFT JOIN done USING (stage)
LEFT JOIN pending USING (stage)
LEFT JOIN failed USING (stage)
LEFT JOIN live USING (stage)
LEFT JOIN pace USING (stage)
LEFT JOIN waiting USING (stage)
ORDER BY number;

-- name: sources
SELECT source_id, kind, location, collection, schedule, date_trunc('second', last_run_at) AS last_run_at,
    date_trunc('second', next_run_at) AS next_run_at, bad_files, last_problem
FROM sources
WHERE %(source_id)s::integer IS NULL OR source_id = %(source_id)s
ORDER BY source_id;

-- name: models
SELECT model_id, role, name, settings ->> 'precision' AS precision, state, base_model_id,
    left(fingerprint, 12) AS fingerprint, created_at::date AS since
FROM models
ORDER BY role, model_id;

-- name: trainings
SELECT training_id, kind,
    CASE WHEN finished_at IS NOT NULL THEN 'finished'
        WHEN training_id IN (SELECT subject_id FROM failures WHERE stage = 'train') THEN 'failed'
        ELSE 'pending' END AS state,
    (SELECT coalesce(max(epoch), 0) FROM training_epochs e WHERE e.training_id = t.training_id) AS epochs_done,
    model_id, outcome, settings
FROM trainings t
WHERE %(training_id)s::integer IS NULL OR training_id = %(training_id)s
ORDER BY training_id;
