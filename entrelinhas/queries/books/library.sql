-- name: books
SELECT book_id, title, author, year, movement, sentence_count AS sentences, word_count AS words,
    nullif(metadata, '{}') AS metadata
FROM books
WHERE %(book_ids)s::integer[] IS NULL OR book_id = ANY(%(book_ids)s::integer[])
ORDER BY year, title, book_id;

-- name: facets
SELECT book_id, facet, value FROM book_facets
UNION ALL
SELECT book_id, 'book_id', book_id::text FROM books;

-- name: clusters
SELECT c.cluster, b.book_id, b.title, b.author, b.year, b.movement, c.silhouette
FROM books b
LEFT JOIN book_clusters c ON c.book_id = b.book_id AND c.mining_id = %(mining_id)s
JOIN minings m ON m.mining_id = %(mining_id)s AND (m.book_ids IS NULL OR b.book_id = ANY(m.book_ids))
ORDER BY c.cluster, c.silhouette DESC, b.title;
