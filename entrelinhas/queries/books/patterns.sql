-- name: families
SELECT p.pattern_id, p.rank, p.template, l.name, p.support, p.matches, counted.books,
    (
        SELECT string_agg(format('%%s %%s (%%s)', word_group, support, wordings), '; ' ORDER BY support DESC, word_group)
        FROM family_groups(p.pattern_id)
    ) AS groups,
    p.cohesion, p.example, p.longest_template, p.longest_size, p.longest_support, p.topic, p.unit, p.size, m.threshold, p.query,
    coalesce(counted.wording, p.example) AS wording
FROM all_patterns p
JOIN minings m USING (mining_id)
LEFT JOIN mining_labels(%(mining_id)s) l USING (pattern_id)
CROSS JOIN LATERAL (
    SELECT count(DISTINCT o.book_id) AS books, bool_or(o.word_group = %(group)s) AS has_group,
        min(pm.wording) FILTER (WHERE pm.is_example) AS wording
    FROM pattern_member pm
    JOIN occurrence o USING (occurrence_id)
    WHERE pm.pattern_id = p.pattern_id
) counted
WHERE p.mining_id = %(mining_id)s AND (%(group)s::text IS NULL OR counted.has_group)
    AND coalesce(l.is_hidden, false) = %(hidden)s
ORDER BY p.rank
LIMIT %(limit)s;

-- name: pattern
SELECT p.pattern_id, p.mining_id, p.topic, m.book_ids
FROM all_patterns p
JOIN minings m USING (mining_id)
WHERE p.pattern_id = %(pattern_id)s;

-- name: members
SELECT m.occurrence_id, i.item_id AS window_id, CASE WHEN mining.of_classes THEN m.wording ELSE i.text END AS text,
    m.similarity, m.reaches_longest, q.book, q.part, q.chapter,
    q.sentence_id, q.sentence, q.word_group, m.wording
FROM all_pattern_members m
JOIN pattern p USING (pattern_id)
JOIN mining USING (mining_id)
JOIN graph g USING (graph_id)
JOIN item i USING (space_id, size, occurrence_id)
JOIN quotations q USING (occurrence_id)
WHERE m.pattern_id = %(pattern_id)s
ORDER BY m.is_example DESC, m.similarity DESC, q.book, q.start_offset
LIMIT %(limit)s;

-- name: slots
SELECT slot, word, pos, members FROM pattern_slots WHERE pattern_id = %(pattern_id)s
ORDER BY slot, members DESC, word, pos;

-- name: threshold_for
SELECT threshold_for(%(graph_id)s, %(share)s);

-- name: centres
SELECT c.rank, c.item_id AS window_id, c.text, c.neighbours, q.word_group, q.book, q.part, q.chapter, c.occurrence_id,
    q.sentence_id, %(threshold)s::float8 AS threshold
FROM (
    SELECT c.* FROM centres(%(graph_id)s, %(threshold)s, %(same_pos)s) c
    JOIN graph g ON g.graph_id = %(graph_id)s
    JOIN occurrence this USING (occurrence_id)
    WHERE %(group)s::text IS NULL OR this.word_group = %(group)s OR (g.size = 0 AND EXISTS (
        SELECT FROM occurrences o
        WHERE o.sentence_id = this.sentence_id AND o.topic = (SELECT name FROM topic WHERE topic_id = this.topic_id)
            AND o.word_group = %(group)s
    ))
    ORDER BY c.rank
    LIMIT %(limit)s
) c
JOIN quotations q USING (occurrence_id)
ORDER BY c.rank;
