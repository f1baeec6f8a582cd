-- name: mined
SELECT m.*, g.item_count, g.floor, g.threshold AS default_threshold,
    CASE WHEN jsonb_array_length(m.scope -> 'speech') = 1 THEN m.scope -> 'speech' ->> 0 END AS voice
FROM minings m
JOIN graphs g USING (graph_id)
WHERE mining_id = %(mining_id)s;

-- name: labelled
SELECT p.*, l.name, coalesce(l.is_hidden, false) AS is_hidden
FROM all_patterns p
LEFT JOIN mining_labels(%(mining_id)s) l USING (pattern_id)
WHERE mining_id = %(mining_id)s AND pattern_id = coalesce(%(pattern_id)s, pattern_id);

-- name: fates
SELECT f.*, p.rank, l.label_id IS NOT DISTINCT FROM f.label_id AND NOT l.is_hidden AS is_shown
FROM label_fates(%(mining_id)s) f
LEFT JOIN pattern p USING (pattern_id)
LEFT JOIN mining_labels(%(mining_id)s) l USING (pattern_id)
WHERE f.name IS NOT NULL;

-- name: anchored
SELECT a.label_id, q.occurrence_id, q.before, q.form, q.after, q.sentence, q.book, b.author, b.year, q.part, q.chapter, a.start_offset
FROM label l
JOIN label_anchor a USING (label_id)
JOIN book b USING (book_id, sha256)
JOIN occurrence o USING (topic_id, book_id, start_offset)
CROSS JOIN LATERAL (SELECT * FROM quotations WHERE occurrence_id = o.occurrence_id OFFSET 0) q
WHERE l.label_id = ANY(%(changed_ids)s::integer[]) AND NOT o.occurrence_id <@ (SELECT excluded_occurrences());

-- name: split
SELECT g.* FROM pattern p CROSS JOIN LATERAL (SELECT p.pattern_id, * FROM family_groups(p.pattern_id)) g
WHERE p.mining_id = %(mining_id)s AND p.pattern_id = coalesce(%(pattern_id)s, p.pattern_id);

-- name: corpus
SELECT b.book_id, f.value AS book, b.author, b.year, b.movement, b.word_count, b.sha256,
    (SELECT start_offset + length(text) FROM sentences s WHERE s.book_id = b.book_id ORDER BY position DESC LIMIT 1) AS characters
FROM books b
JOIN book_facets f ON f.book_id = b.book_id AND f.facet = 'book'
JOIN minings m ON m.mining_id = %(mining_id)s AND (m.book_ids IS NULL OR b.book_id = ANY(m.book_ids))
WHERE b.word_count > 0;

-- name: placed
SELECT m.pattern_id, m.occurrence_id, m.similarity, m.is_example, o.book_id, o.start_offset, o.sentence_id
FROM pattern p
JOIN pattern_member m USING (pattern_id)
JOIN occurrences o USING (occurrence_id)
WHERE p.mining_id = %(mining_id)s AND pattern_id = coalesce(%(pattern_id)s, pattern_id);

-- name: quoted
-- A list of families quotes only the first few members of each.
SELECT q.occurrence_id, q.before, q.form, q.after, q.sentence, q.part, q.chapter
FROM (
    SELECT m.occurrence_id, row_number() OVER (
        PARTITION BY pattern_id ORDER BY m.is_example DESC, m.similarity DESC, m.occurrence_id
    ) AS turn
    FROM pattern p
    JOIN pattern_member m USING (pattern_id)
    WHERE p.mining_id = %(mining_id)s AND pattern_id = coalesce(%(pattern_id)s, pattern_id)
) m
CROSS JOIN LATERAL (SELECT * FROM quotations WHERE occurrence_id = m.occurrence_id OFFSET 0) q
WHERE m.turn <= coalesce(%(quotes)s, m.turn);

-- name: foremost_quoted
SELECT m.pattern_id, o.book_id, q.occurrence_id, q.start_offset, q.before, q.form, q.after, q.sentence,
    nullif(concat_ws(', ', q.part, q.chapter), '') AS chapter
FROM pattern_member m
JOIN occurrences o USING (occurrence_id)
CROSS JOIN LATERAL (SELECT * FROM quotations WHERE occurrence_id = m.occurrence_id OFFSET 0) q
WHERE m.pattern_id = ANY(%(foremost_ids)s::integer[]);

-- name: filled
SELECT * FROM pattern_slots WHERE pattern_id = %(pattern_id)s;

-- name: rates
SELECT d.feature, d.pattern_id, d.value AS book, d.words, d.count
FROM unnest(ARRAY[NULL, %(mining_id)s]::integer[]) counted
CROSS JOIN distribution(
    %(topic)s, 'book', counted, (SELECT book_ids FROM minings WHERE mining_id = %(mining_id)s), %(foremost_ids)s::integer[],
    (SELECT scope FROM minings WHERE mining_id = %(mining_id)s)
) d;

-- name: facets
SELECT title.value AS book, f.facet, f.value
FROM book_facets f
JOIN book_facets title ON title.book_id = f.book_id AND title.facet = 'book'
WHERE f.facet IN ('book', 'author', 'movement', 'decade');

-- name: keys
SELECT k.*
FROM unnest(ARRAY[NULL, %(mining_id)s]::integer[]) counted
-- Hidden families may be among the most different, and are not shown.
CROSS JOIN CAST(%(most_different)s::integer + (SELECT count(*) FROM label WHERE is_hidden) AS integer) AS needed
CROSS JOIN keyness(
    %(topic)s, %(focus)s::integer[], %(reference)s::integer[], counted, CASE WHEN counted IS NOT NULL THEN needed END,
    %(focus_scope)s::jsonb, %(reference_scope)s::jsonb
) k;

-- name: word_pairs
SELECT pair.number, s.*, one.position AS target, other.position AS other_target
FROM unnest(%(compared)s::integer[], %(compared_with)s::integer[]) WITH ORDINALITY pair (one_id, other_id, number)
JOIN occurrence one ON one.occurrence_id = pair.one_id
JOIN occurrence other ON other.occurrence_id = pair.other_id
CROSS JOIN word_similarities(one.sentence_id, other.sentence_id) s;

-- name: located
SELECT item_id, q.occurrence_id, q.before, q.form, q.after,
    nullif(concat_ws(', ', q.part, q.chapter), '') AS chapter
FROM item
JOIN quotations q USING (occurrence_id)
WHERE item_id = ANY(%(item_ids)s::integer[]);

-- name: terms
SELECT * FROM topic_groups WHERE topic = %(topic)s;

-- name: used_models
SELECT * FROM models WHERE model_id = active_model('book-encoder') OR role = 'tagger' AND model_id IN (TABLE shown_models);
