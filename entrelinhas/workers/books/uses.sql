-- name: untold
SELECT o.occurrence_id, o.book_id, o.sentence_id, o.start_offset, o.length, o.is_character,
    word_place(o.sentence_id, o.position) <@ (
        SELECT coalesce(range_agg(int8range(first_place, last_place, '[]')), '{}') FROM stretch
        WHERE book_id = ANY(%(book_ids)s) AND speech_number IS NOT NULL
    ) AS is_speech,
    CASE WHEN o.in_compound THEN ARRAY(
        SELECT unnest(forms) FROM term t WHERE (t.topic_id, t.word_group) = (o.topic_id, o.word_group)
    ) ELSE '{}' END AS forms
FROM occurrence o
WHERE o.book_id = ANY(%(book_ids)s) AND NOT o.is_told
ORDER BY o.book_id, o.start_offset;

-- name: store
WITH told AS (
    SELECT t.*, o.topic_id, (o.use_by_rules, o.is_use_sure) IS DISTINCT FROM (t.use, t.is_sure) AS is_new
    FROM unnest(%(ids)s::integer[], %(uses)s::text[], %(are_sure)s::boolean[]) t (occurrence_id, use, is_sure)
    JOIN occurrence o USING (occurrence_id)
),
stored AS (
    UPDATE occurrence o
    SET use = CASE WHEN t.is_new THEN t.use ELSE o.use END, use_by_rules = t.use, is_use_sure = t.is_sure, is_told = true
    FROM told t
    WHERE t.occurrence_id = o.occurrence_id
)
SELECT DISTINCT topic_id FROM told WHERE is_new;
