-- name: distribution
-- Each family has at least one row, so a limit needs no more families than it has rows.
SELECT * FROM distribution(%(topic)s, %(facet)s, %(mining_id)s::integer, %(book_ids)s::integer[], ARRAY(
    SELECT pattern_id FROM pattern
    WHERE mining_id = %(mining_id)s::integer AND pattern_id = coalesce(%(pattern_id)s::integer, pattern_id)
    ORDER BY rank
    LIMIT %(limit)s
), %(scope)s::jsonb)
WHERE %(group)s::text IS NULL OR feature = %(group)s
LIMIT %(limit)s;

-- name: keyness
SELECT * FROM keyness(
    %(topic)s, %(focus)s::integer[], %(reference)s::integer[], %(mining_id)s::integer, %(limit)s::integer,
    %(focus_scope)s::jsonb, %(reference_scope)s::jsonb
);
