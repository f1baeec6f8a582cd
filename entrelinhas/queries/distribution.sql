-- name: distribution
SELECT * FROM distribution(%(topic)s, %(facet)s, %(mining_id)s::integer, %(book_ids)s::integer[])
WHERE (%(pattern_id)s::integer IS NULL OR pattern_id = %(pattern_id)s) AND (%(group)s::text IS NULL OR feature = %(group)s)
LIMIT %(limit)s;

-- name: keyness
SELECT * FROM keyness(%(topic)s, %(focus)s::integer[], %(reference)s::integer[], %(mining_id)s::integer, %(limit)s::integer);
