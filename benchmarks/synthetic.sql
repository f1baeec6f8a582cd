-- name: score
-- One essay in 19 is flagged. Each has eight marks, and 75 phrases: ten from a common stock and the rest its own,
-- except that one in 100 copies those of the essay before it.
SELECT setseed(0);
-- The foreign keys hold by construction, and checking them would take most of the time.
SET LOCAL session_replication_role = replica;
CREATE TEMPORARY TABLE made ON COMMIT DROP AS
SELECT essay_id, student_id, source_key::integer AS number FROM essays WHERE collection = 'synthetic' ORDER BY essay_id;
INSERT INTO score
-- Read first, or the growing table could be searched again for each new row.
WITH example AS MATERIALIZED (
    SELECT e.source_key, s FROM essays e JOIN score s USING (essay_id) WHERE e.collection = 'examples'
)
SELECT copied.*
FROM made e
JOIN example ON example.source_key = CASE WHEN e.number % 19 = 0 THEN 'outro-tema' ELSE 'bem-escrita' END
CROSS JOIN LATERAL (
    SELECT jsonb_object_agg('c' || n, mark) || jsonb_build_object('total', sum(mark)) AS marks
    FROM (
        SELECT n, 40 * least(5, (2.4 + 2.4 * random() - 0.12 * n + e.student_id % 7 * 0.15)::integer) AS mark
        FROM generate_series(1, 5) n
    ) drawn
) synthetic
CROSS JOIN jsonb_populate_record(
    s, jsonb_build_object('essay_id', e.essay_id) || CASE WHEN (s).annulled IS NULL THEN marks ELSE '{}' END
) copied
ORDER BY e.essay_id;
INSERT INTO mark (essay_id, model_id, start_offset, end_offset, kind, suggestion, explanation, explanation_en)
SELECT essay_id, active_model('grader'), 200 * n, 200 * n + 6,
    (ARRAY['spelling', 'accent', 'crase', 'missing_comma', 'verbal_agreement'])[1 + (number + n * n) % 5],
    'palavra', repeat('Explicação. ', 6), repeat('Explanation. ', 6)
FROM made, generate_series(0, 7) n
ORDER BY essay_id, n;
INSERT INTO wording (essay_id, phrases)
SELECT essay_id, array_agg(hashint8extended(CASE WHEN n <= 10 THEN -100 * (random() * 2000)::bigint - n
    ELSE 100 * (number - (number % 100 = 1)::integer)::bigint + n END, 0))
FROM made, generate_series(1, 75) n
GROUP BY essay_id;
-- As the trigger would, which is off here.
INSERT INTO wording_change DEFAULT VALUES;
UPDATE essay SET is_pending = false WHERE is_pending;
