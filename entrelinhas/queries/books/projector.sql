-- name: graph
SELECT space_id, size, book_ids, scope::text FROM mining JOIN graph USING (graph_id) WHERE mining_id = %(mining_id)s;

-- name: item_labels
SELECT i.item_id AS id, i.text, s.text AS sentence, i.size, lower(o.form) AS target, o.word_group,
    o.position AS target_position,
    (SELECT pos FROM words w WHERE w.sentence_id = o.sentence_id AND w.position = o.position) AS pos,
    o.word_group || ' ' || o.sense AS sense, family.template AS pattern,
    b.title AS book, b.author, b.year, b.movement, s.token_count AS sentence_length
FROM unnest(%(ids)s::integer[]) WITH ORDINALITY listed (item_id, number)
JOIN item i USING (item_id)
JOIN all_occurrences o USING (occurrence_id)
JOIN sentence s USING (sentence_id)
JOIN book b ON b.book_id = o.book_id
LEFT JOIN (
    SELECT occurrence_id, template FROM pattern JOIN pattern_member USING (pattern_id) WHERE mining_id = %(mining_id)s
) family USING (occurrence_id)
ORDER BY listed.number;

-- name: words
SELECT sentence_id AS id, w.form AS text, s.text AS sentence, w.position, w.lemma, w.pos,
    (SELECT min(word_group) FROM occurrences o WHERE o.sentence_id = w.sentence_id AND o.position = w.position
        AND o.topic = coalesce(%(topic)s, o.topic)) AS word_group,
    b.title AS book, b.author, b.year, b.movement, s.token_count AS sentence_length, vector_bytes(e.embedding)
FROM word_embeddings e
JOIN words w USING (sentence_id, position)
JOIN sentence s USING (sentence_id)
JOIN book b USING (book_id)
WHERE sentence_id = ANY(%(ids)s::integer[])
ORDER BY array_position(%(ids)s::integer[], sentence_id), w.position;
