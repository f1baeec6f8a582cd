-- name: lines
-- Only the lines that are shown are cut from their sentences.
WITH foremost AS (
    SELECT h.*
    FROM search_hits(
        %(cql)s, %(book_ids)s::integer[], %(scope)s::jsonb, CASE %(sort)s WHEN 'position' THEN %(limit)s::bigint END
    ) h
    CROSS JOIN line_lead(%(sort)s, h.sentence_id, h.position, h.length)
    ORDER BY lead COLLATE "C"
    FETCH FIRST (coalesce(%(limit)s::bigint, 2147483647)) ROWS WITH TIES
)
SELECT l.before, l.form, l.after, l.book, l.part, l.chapter, h.sentence_id, h.position, h.length
FROM (
    SELECT h.*, row_number() OVER (
        ORDER BY line_key(%(sort)s, h.sentence_id, h.position, h.length) COLLATE "C", b.title, book_id, h.sentence_id, h.position
    ) AS number
    FROM foremost h
    JOIN book b USING (book_id)
    ORDER BY number
    LIMIT %(limit)s
) h
CROSS JOIN LATERAL (SELECT * FROM line_at(h.sentence_id, h.position, h.length, %(width)s) OFFSET 0) l
ORDER BY h.number;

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
