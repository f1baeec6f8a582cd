-- name: lines
SELECT before, form, after, book, part, chapter, sentence_id, position, length
FROM (
    SELECT array_agg(sentence_id), array_agg(position), array_agg(length)
    FROM search_hits(%(cql)s, %(book_ids)s::integer[], %(scope)s::jsonb, CASE %(sort)s WHEN 'position' THEN %(limit)s::bigint END)
) hits (sentence_ids, positions, lengths)
CROSS JOIN sorted_lines(sentence_ids, positions, lengths, %(sort)s, %(limit)s::bigint, %(width)s)
ORDER BY number;

-- name: count
SELECT count(*) AS count, count(DISTINCT book_id) AS books FROM search_hits(%(cql)s, %(book_ids)s::integer[], %(scope)s::jsonb);

-- name: frequencies
SELECT * FROM search_frequencies(%(cql)s, %(by)s, %(book_ids)s::integer[], %(scope)s::jsonb, %(token)s::integer)
LIMIT %(limit)s;

-- name: distribution
SELECT * FROM search_distribution(%(cql)s, %(by)s, %(book_ids)s::integer[], %(scope)s::jsonb) LIMIT %(limit)s;

-- name: keywords
SELECT * FROM keywords(
    %(focus)s::integer[], %(reference)s::integer[], %(size)s, %(attribute)s, %(min_count)s::integer, %(limit)s::integer,
    %(focus_scope)s::jsonb, %(reference_scope)s::jsonb, %(names)s
);
