-- Internal: what became of each label in a mining. `pattern_id` is the family that holds most of its passages, and
-- `overlap` is their Dice coefficient. Books loaded since are left out of that, as they only add members. The family
-- is the label's own if it has the same passages, or two thirds of them under the settings that it was given at.
CREATE OR REPLACE FUNCTION label_fates(mining_id integer) RETURNS TABLE (
    label_id integer, name text, is_hidden boolean, template text, threshold real, passages bigint,
    pattern_id integer, shared bigint, gained bigint, added bigint, overlap double precision, is_own boolean
) STABLE
BEGIN ATOMIC
    WITH given AS MATERIALIZED (
        SELECT l.*, coalesce(l.mining_id = m.mining_id, m.is_default) AS is_here,
            (SELECT count(*) FROM label_anchor a WHERE a.label_id = l.label_id) AS passages
        FROM mining m
        JOIN graph g USING (graph_id)
        JOIN space s USING (space_id)
        JOIN label l USING (topic_id, size)
        WHERE m.mining_id = label_fates.mining_id
    ),
    closest AS MATERIALIZED (
        SELECT DISTINCT ON (l.label_id) l.label_id, p.pattern_id, count(*) AS shared
        FROM given l
        JOIN label_anchor a USING (label_id)
        JOIN book b USING (book_id, sha256)
        JOIN occurrence o USING (topic_id, book_id, start_offset)
        JOIN pattern_member USING (occurrence_id)
        JOIN pattern p USING (pattern_id)
        WHERE p.mining_id = label_fates.mining_id
        GROUP BY l.label_id, p.pattern_id
        ORDER BY l.label_id, count(*) DESC, p.rank
    )
    SELECT l.label_id, l.name, l.is_hidden, l.template, l.threshold, l.passages, c.pattern_id, coalesce(c.shared, 0),
        members.old - coalesce(c.shared, 0), members.new, dice, dice = 1 OR (l.is_here AND dice >= 2.0 / 3)
    FROM given l
    LEFT JOIN closest c USING (label_id)
    CROSS JOIN LATERAL (
        SELECT count(*) FILTER (WHERE b.created_at <= l.created_at), count(*) FILTER (WHERE b.created_at > l.created_at)
        FROM pattern_member pm
        JOIN occurrence USING (occurrence_id)
        JOIN book b USING (book_id)
        WHERE pm.pattern_id = c.pattern_id
    ) members (old, new)
    CROSS JOIN CAST(coalesce(2.0 * c.shared / (members.old + l.passages), 0) AS float8) AS dice;
END;

-- Internal: the name of each family of a mining, and whether it is hidden. It takes the name that it overlaps most,
-- from 30% up, and `label_id` is that name's. Only its own label hides it.
CREATE OR REPLACE FUNCTION mining_labels(mining_id integer)
RETURNS TABLE (pattern_id integer, label_id integer, name text, is_hidden boolean) STABLE
BEGIN ATOMIC
    SELECT f.pattern_id,
        (array_agg(f.label_id ORDER BY f.is_own DESC, f.overlap DESC, f.label_id DESC) FILTER (WHERE f.name IS NOT NULL))[1],
        (array_agg(f.name ORDER BY f.is_own DESC, f.overlap DESC, f.label_id DESC) FILTER (WHERE f.name IS NOT NULL))[1],
        coalesce((array_agg(f.is_hidden ORDER BY f.overlap DESC, f.label_id DESC) FILTER (WHERE f.is_own))[1], false)
    FROM label_fates(mining_id) f
    WHERE f.is_own OR (f.overlap >= 0.3 AND f.name IS NOT NULL)
    GROUP BY f.pattern_id;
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
