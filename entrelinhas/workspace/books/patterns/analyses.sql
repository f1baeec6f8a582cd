-- name: save
WITH mined AS (
    SELECT m.*, g.item_count, g.space_id, asked.asked_threshold, asked.asked_share
    FROM minings m
    JOIN mining asked USING (mining_id, graph_id)
    JOIN graph g USING (graph_id)
    WHERE m.mining_id = %(mining_id)s AND m.is_current AND m.threshold IS NOT NULL
),
corpus AS (
    SELECT b.* FROM book b, mined m WHERE b.tagger_id IS NOT NULL AND (m.book_ids IS NULL OR b.book_id = ANY(m.book_ids))
),
found AS MATERIALIZED (
    SELECT o.*, r.is_excluded AS ruling
    FROM mined m
    JOIN topic t ON t.name = m.topic
    JOIN all_occurrences o ON o.topic = m.topic
    LEFT JOIN ruling r ON (r.topic_id, r.book_id, r.start_offset) = (t.topic_id, o.book_id, o.start_offset)
    WHERE o.book_id IN (SELECT book_id FROM corpus)
        AND (m.scope IS NULL OR word_place(o.sentence_id, o.position) <@ (SELECT word_places(scope) FROM mined))
),
-- Each excluded occurrence is put down to one cause: its own ruling, or else its use, or else its sense.
left_out AS (
    SELECT f.word_group, u.use, s.sense, s.cues, count(*) AS count
    FROM found f
    LEFT JOIN topic_uses u ON (u.topic, u.word_group, u.use) = (f.topic, f.word_group, f.use) AND u.is_excluded
    LEFT JOIN senses s ON (s.topic, s.word_group, s.sense) = (f.topic, f.word_group, f.sense) AND u.use IS NULL
    WHERE f.is_excluded AND f.ruling IS NULL
    GROUP BY 1, 2, 3, 4
),
saved AS (
    INSERT INTO analysis (name, method)
    SELECT %(name)s, jsonb_build_object(
        'topic', m.topic, 'unit', m.unit, 'size', m.size, 'measure', m.measure, 'layer', m.layer, 'pooling', m.pooling,
        'threshold', m.threshold, 'same_pos', m.same_pos, 'items', m.item_count,
        'encoder', encoder.name, 'encoder_fingerprint', encoder.fingerprint, 'encoder_revision', encoder.revision,
        'tagger', tagger.name, 'tagger_fingerprint', tagger.fingerprint,
        'occurrences', counted.kept, 'excluded', counted.excluded,
        'terms', (SELECT jsonb_object_agg(word_group, terms) FROM topic_groups WHERE topic = m.topic),
        'tagged_terms', ARRAY(SELECT text || '/' || pos FROM topic_terms WHERE topic = m.topic AND pos IS NOT NULL ORDER BY 1),
        'left_out', ARRAY(SELECT to_jsonb(l) FROM left_out l ORDER BY l.word_group, l.use, l.sense),
        'ruled_out', counted.ruled_out, 'ruled_in', counted.ruled_in,
        'precision', coalesce(encoder.settings ->> 'precision', 'float'),
        'threshold_rule', CASE WHEN m.asked_threshold IS NOT NULL THEN 'given' WHEN m.asked_share IS NOT NULL THEN 'share' ELSE 'default' END,
        'share', CASE WHEN m.asked_threshold IS NULL THEN coalesce(m.asked_share, %(default_share)s) END,
        'has_queries', NOT EXISTS (SELECT FROM pattern WHERE mining_id = m.mining_id AND query IS NULL),
        'saved_on', current_date
    ) || %(stated)s
    FROM mined m
    JOIN model encoder ON encoder.model_id = active_model('book-encoder')
    CROSS JOIN (
        SELECT string_agg(name, ', ' ORDER BY model_id) AS name, string_agg(fingerprint, ', ' ORDER BY model_id) AS fingerprint
        FROM model WHERE model_id IN (SELECT tagger_id FROM corpus)
    ) tagger
    CROSS JOIN LATERAL (
        SELECT count(*) FILTER (WHERE NOT is_excluded) AS kept, count(*) FILTER (WHERE is_excluded) AS excluded,
            count(*) FILTER (WHERE ruling) AS ruled_out, count(*) FILTER (WHERE NOT ruling) AS ruled_in
        FROM found
    ) counted
    RETURNING analysis_id
),
saved_books AS (
    INSERT INTO analysis_book (analysis_id, sha256, title, author, year, word_count)
    SELECT analysis_id, sha256, title, author, year, word_count FROM saved, corpus
),
saved_patterns AS (
    INSERT INTO analysis_pattern (analysis_id, rank, template, example, support, cohesion, longest_template, longest_support, query, matches, name)
    SELECT analysis_id, rank, template, example, support, cohesion, longest_template, longest_support, query, matches, l.name
    FROM saved, pattern
    LEFT JOIN mining_labels(%(mining_id)s) l USING (pattern_id)
    WHERE mining_id = %(mining_id)s
),
saved_members AS (
    INSERT INTO analysis_member (
        analysis_id, rank, sha256, start_offset, word_group, form, text, quotation, part, chapter, similarity
    )
    SELECT saved.analysis_id, p.rank, b.sha256, o.start_offset, o.word_group, o.form,
        CASE m.unit WHEN 'relation' THEN coalesce(pm.wording, i.text) ELSE i.text END, s.text, s.part, s.chapter,
        pm.similarity
    FROM saved
    CROSS JOIN mined m
    JOIN pattern p USING (mining_id)
    JOIN pattern_member pm USING (pattern_id)
    JOIN item i USING (space_id, size, occurrence_id)
    JOIN occurrence o USING (occurrence_id)
    JOIN sentence s USING (sentence_id)
    JOIN book b ON b.book_id = o.book_id
)
SELECT analysis_id FROM saved;

-- name: one_snapshot
SET TRANSACTION ISOLATION LEVEL REPEATABLE READ;

-- name: save_tables
WITH mined AS (SELECT * FROM minings WHERE mining_id = %(mining_id)s),
counted (turn, mining_id) AS (VALUES (1, NULL::integer), (2, %(mining_id)s::integer)),
counts AS (
    INSERT INTO analysis_count (analysis_id, number, facet, rank, feature, value, words, count, per_10k, dispersion)
    SELECT %(analysis_id)s, row_number() OVER (ORDER BY c.turn, f.turn, d.ordinality), f.facet,
        (SELECT rank FROM pattern WHERE pattern_id = d.pattern_id), d.feature, d.value, d.words, d.count, d.per_10k, d.dispersion
    FROM mined m, counted c, unnest('{book,author,movement,decade,speech}'::text[]) WITH ORDINALITY f (facet, turn),
        distribution(m.topic, f.facet, c.mining_id, m.book_ids, NULL, m.scope) WITH ORDINALITY d
    WHERE d.count > 0 OR d.pattern_id IS NULL
),
keys AS (
    INSERT INTO analysis_key (
        analysis_id, number, rank, feature, focus_count, reference_count, focus_per_10k, reference_per_10k, log_likelihood,
        log_ratio, log_ratio_low, log_ratio_high
    )
    SELECT %(analysis_id)s, row_number() OVER (ORDER BY c.turn, k.ordinality), (SELECT rank FROM pattern WHERE pattern_id = k.pattern_id),
        k.feature, k.focus_count, k.reference_count, k.focus_per_10k, k.reference_per_10k, k.log_likelihood, k.log_ratio,
        k.log_ratio_low, k.log_ratio_high
    FROM mined m, counted c, keyness(
        m.topic, %(focus)s::integer[], %(reference)s::integer[], c.mining_id, NULL, %(focus_scope)s::jsonb, %(reference_scope)s::jsonb
    ) WITH ORDINALITY k
)
INSERT INTO analysis_filler (analysis_id, word_group, relation, filler, count, frequency, log_dice)
SELECT %(analysis_id)s, g.word_group, s.relation, s.filler, s.count, s.frequency, s.log_dice
FROM mined m
JOIN (SELECT DISTINCT topic, word_group FROM topic_terms) g USING (topic)
CROSS JOIN topic_sketch(m.topic, g.word_group, m.book_ids, m.scope) s;

-- name: remove
DELETE FROM analysis WHERE name = %(name)s;
