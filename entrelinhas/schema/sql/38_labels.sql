-- Internal: the label of each family of a mining. A label goes to the family that holds most of its passages,
-- if the two overlap by 30% (Dice). Books loaded since are left out of that, as they only add members.
CREATE OR REPLACE FUNCTION mining_labels(mining_id integer)
RETURNS TABLE (pattern_id integer, label_id integer, name text, is_hidden boolean) STABLE
BEGIN ATOMIC
    WITH closest AS MATERIALIZED (
        SELECT DISTINCT ON (l.label_id) l.label_id, p.pattern_id, count(*) AS shared
        FROM mining m
        JOIN graph g USING (graph_id)
        JOIN space s USING (space_id)
        JOIN label l USING (topic_id, size)
        JOIN label_anchor a USING (label_id)
        JOIN book b USING (book_id, sha256)
        JOIN occurrence o USING (topic_id, book_id, start_offset)
        JOIN pattern_member USING (occurrence_id)
        JOIN pattern p USING (pattern_id, mining_id)
        WHERE m.mining_id = mining_labels.mining_id
        GROUP BY l.label_id, p.pattern_id
        ORDER BY l.label_id, count(*) DESC, p.rank
    )
    SELECT DISTINCT ON (c.pattern_id) c.pattern_id, l.label_id, l.name, l.is_hidden
    FROM closest c
    JOIN label l USING (label_id)
    CROSS JOIN LATERAL (
        SELECT 2.0 * c.shared / (count(*) + (SELECT count(*) FROM label_anchor a WHERE a.label_id = l.label_id))
        FROM pattern_member pm
        JOIN occurrence USING (occurrence_id)
        JOIN book b USING (book_id)
        WHERE pm.pattern_id = c.pattern_id AND b.created_at <= l.created_at
    ) overlap (dice)
    WHERE overlap.dice >= 0.3
    ORDER BY c.pattern_id, overlap.dice DESC, l.label_id DESC;
END;

-- Internal: the rows of `pattern_labels`. STRICT keeps it from being inlined, so that it is read once and planned apart.
CREATE OR REPLACE FUNCTION read_labels() RETURNS TABLE (pattern_id integer, name text, is_hidden boolean)
STABLE STRICT ROWS 20
BEGIN ATOMIC
    SELECT l.pattern_id, l.name, l.is_hidden FROM minings m CROSS JOIN mining_labels(m.mining_id) l;
END;

-- The families of all_patterns that a scholar has named or hidden.
CREATE OR REPLACE VIEW pattern_labels AS
SELECT
    l.pattern_id,  -- The family.
    l.name,        -- Null where it is only hidden.
    l.is_hidden    -- Whether lists and reports leave it out.
FROM read_labels() l;
