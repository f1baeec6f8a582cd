-- name: hold
SELECT FROM pattern WHERE pattern_id = %(pattern_id)s FOR UPDATE;

-- name: label
-- Only the family's own label is replaced, so that it is anchored to the family as it is now. That of a narrower
-- or wider family stays.
WITH old AS (
    DELETE FROM label
    WHERE label_id = (
        SELECT label_id FROM label_fates(%(mining_id)s) WHERE pattern_id = %(pattern_id)s AND is_own
        ORDER BY overlap DESC, label_id DESC
        LIMIT 1
    )
    RETURNING name, is_hidden
),
new AS (
    INSERT INTO label (topic_id, size, name, is_hidden, mining_id, template, threshold)
    SELECT s.topic_id, g.size, nullif(coalesce(%(name)s, old.name), ''), coalesce(%(hidden)s, old.is_hidden, false),
        m.mining_id, p.template, as_measured(g.measure, m.closeness)
    FROM pattern p
    JOIN mining m USING (mining_id)
    JOIN graph g USING (graph_id)
    JOIN space s USING (space_id)
    LEFT JOIN old ON true
    WHERE p.pattern_id = %(pattern_id)s
    RETURNING label_id, template, name, is_hidden
),
anchored AS (
    INSERT INTO label_anchor (label_id, book_id, sha256, start_offset)
    SELECT new.label_id, b.book_id, b.sha256, o.start_offset
    FROM new, pattern_member m
    JOIN occurrence o USING (occurrence_id)
    JOIN book b USING (book_id)
    WHERE m.pattern_id = %(pattern_id)s
)
SELECT %(pattern_id)s::integer AS pattern_id, template, name, is_hidden FROM new;

-- name: forget_name
UPDATE label SET name = NULL WHERE label_id = %(label_id)s::bigint;
