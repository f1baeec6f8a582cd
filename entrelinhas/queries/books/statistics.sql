-- name: books
SELECT * FROM book_statistics
WHERE %(book_ids)s::integer[] IS NULL OR book_id = ANY(%(book_ids)s::integer[])
ORDER BY title, book_id;

-- name: sentences
SELECT count, coalesce(sum(sentences) FILTER (WHERE counted = 'words'), 0) AS words,
    coalesce(sum(sentences) FILTER (WHERE counted = 'VERB'), 0) AS verbs,
    coalesce(sum(sentences) FILTER (WHERE counted = 'AUX'), 0) AS auxiliaries,
    coalesce(sum(sentences) FILTER (WHERE counted = 'NOUN'), 0) AS nouns
FROM sentence_shapes
WHERE %(book_ids)s::integer[] IS NULL OR book_id = ANY(%(book_ids)s::integer[])
GROUP BY count
ORDER BY count;

-- name: pairs
SELECT measure, pairs, measured_pairs, mean, deviation, minimum, q1, median, q3, maximum
FROM pair_statistics
WHERE graph_id = %(graph_id)s
ORDER BY measure;

-- name: groups
SELECT * FROM group_statistics(%(graph_id)s, %(threshold)s, %(same_pos)s);
