-- name: hold
SELECT FROM pattern WHERE pattern_id = %(pattern_id)s FOR UPDATE;

-- name: label
-- The label is replaced, so that it is anchored to the family as it is now.
WITH old AS (
    DELETE FROM label
    WHERE label_id = (SELECT label_id FROM mining_labels(%(mining_id)s) WHERE pattern_id = %(pattern_id)s)
    RETURNING name, is_hidden
),
new AS (
    INSERT INTO label (topic_id, size, name, is_hidden)
    SELECT s.topic_id, g.size, nullif(coalesce(%(name)s, old.name), ''), coalesce(%(hidden)s, old.is_hidden, false)
    FROM mining m
    JOIN graph g USING (graph_id)
    JOIN space s USING (space_id)
    LEFT JOIN old ON true
    WHERE m.mining_id = %(mining_id)s
    RETURNING label_id, name, is_hidden
),
anchored AS (
    INSERT INTO label_anchor (label_id, book_id, sha256, start_offset)
    SELECT new.label_id, b.book_id, b.sha256, o.start_offset
    FROM new, pattern_member m
    JOIN occurrence o USING (occurrence_id)
    JOIN book b USING (book_id)
    WHERE m.pattern_id = %(pattern_id)s
)
SELECT p.pattern_id, p.template, new.name, new.is_hidden FROM new, pattern p WHERE p.pattern_id = %(pattern_id)s;
