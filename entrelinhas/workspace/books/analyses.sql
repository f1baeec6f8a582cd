-- name: save
WITH mined AS (
    SELECT m.*, g.item_count, g.space_id FROM minings m JOIN graph g USING (graph_id)
    WHERE m.mining_id = %(mining_id)s AND m.is_current AND m.threshold IS NOT NULL
),
corpus AS (
    SELECT b.* FROM book b, mined m WHERE b.tagger_id IS NOT NULL AND (m.book_ids IS NULL OR b.book_id = ANY(m.book_ids))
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
        'fewest_members', %(fewest_members)s::integer, 'version', %(version)s::text, 'saved_on', current_date
    )
    FROM mined m
    JOIN model encoder ON encoder.model_id = active_model('book-encoder')
    CROSS JOIN (
        SELECT string_agg(name, ', ' ORDER BY model_id) AS name, string_agg(fingerprint, ', ' ORDER BY model_id) AS fingerprint
        FROM model WHERE model_id IN (SELECT tagger_id FROM corpus)
    ) tagger
    CROSS JOIN LATERAL (
        SELECT count(*) FILTER (WHERE NOT is_excluded) AS kept, count(*) FILTER (WHERE is_excluded) AS excluded
        FROM all_occurrences
        WHERE topic = m.topic AND book_id IN (SELECT book_id FROM corpus)
    ) counted
    RETURNING analysis_id
),
saved_books AS (
    INSERT INTO analysis_book (analysis_id, sha256, title, author, year, word_count)
    SELECT analysis_id, sha256, title, author, year, word_count FROM saved, corpus
),
saved_patterns AS (
    INSERT INTO analysis_pattern (analysis_id, rank, template, example, support, cohesion, longest_template, longest_support)
    SELECT analysis_id, rank, template, example, support, cohesion, longest_template, longest_support
    FROM saved, pattern
    WHERE mining_id = %(mining_id)s
),
saved_members AS (
    INSERT INTO analysis_member (
        analysis_id, rank, sha256, start_offset, word_group, form, text, quotation, part, chapter, similarity
    )
    SELECT saved.analysis_id, p.rank, b.sha256, o.start_offset, o.word_group, o.form, i.text, s.text, s.part, s.chapter,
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

-- name: remove
DELETE FROM analysis WHERE name = %(name)s;
