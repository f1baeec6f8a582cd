-- Internal: one number for all the essays of a student. An essay with no student has a number of its own.
CREATE OR REPLACE FUNCTION writer(student_id integer, essay_id integer) RETURNS integer IMMUTABLE PARALLEL SAFE
RETURN coalesce(student_id, -essay_id);

-- Internal: the pairs of essay_copies that have an essay in the collection, or all of them where it is null. own_share counts only
-- the phrases of at most three writers, which are too few to make a template.
CREATE OR REPLACE FUNCTION copies_in(collection text)
RETURNS TABLE (essay_id integer, other_essay_id integer, share double precision, own_share double precision) STABLE
BEGIN ATOMIC
    WITH chosen AS MATERIALIZED (SELECT e.essay_id FROM essays e WHERE e.collection = copies_in.collection),
    shared AS (
        SELECT array_agg(e.essay_id) AS holders, count(DISTINCT writer(e.student_id, e.essay_id)) AS writers
        FROM (
            SELECT essay_id, unnest(phrases) AS phrase FROM wording WHERE copies_in.collection IS NULL
            UNION ALL
            SELECT * FROM (SELECT essay_id, unnest(phrases) AS phrase FROM wording) every
            WHERE copies_in.collection IS NOT NULL AND phrase IN (SELECT unnest(phrases) FROM wording JOIN chosen USING (essay_id))
            -- Keeps the essays from being joined before the phrases are chosen.
            OFFSET 0
        ) held
        JOIN essay e USING (essay_id)
        WHERE e.is_current
        GROUP BY held.phrase
        HAVING count(*) BETWEEN 2 AND 50 AND count(DISTINCT e.prompt_id) < 3
    ),
    pairs AS (
        SELECT one, other, count(*) AS phrases, count(*) FILTER (WHERE writers <= 4) AS rare,
            count(*) FILTER (WHERE writers <= 3) AS own
        FROM shared, unnest(holders) one, unnest(holders) other
        WHERE writers > 1 AND one < other AND (copies_in.collection IS NULL OR one IN (TABLE chosen) OR other IN (TABLE chosen))
        GROUP BY one, other
        HAVING count(*) >= 8
    )
    SELECT one, other, pairs.phrases::float8 / shorter.size, own::float8 / shorter.size
    FROM pairs
    CROSS JOIN LATERAL (SELECT min(cardinality(w.phrases)) FROM wording w WHERE w.essay_id IN (one, other)) shorter (size)
    WHERE (rare >= 0.25 * shorter.size OR phrases >= 0.6 * shorter.size) AND NOT is_same_work(one, other);
END;

-- Pairs of essays by different students that share much of their wording, stock phrases aside. It changes no grade.
CREATE OR REPLACE VIEW essay_copies AS
SELECT
    essay_id,        -- The essay loaded first.
    other_essay_id,  -- The other. Nothing says which copied which.
    share            -- The share of the shorter one's phrases that both have.
FROM (
    SELECT essay_id, other_essay_id, share FROM copy_pair WHERE NOT EXISTS (SELECT FROM wording_change)
    UNION ALL
    SELECT essay_id, other_essay_id, share FROM copies_in(NULL) WHERE EXISTS (SELECT FROM wording_change)
) pairs;

-- The essays that are largely a template which at least three other students use. It changes no grade and asks for no review.
CREATE OR REPLACE VIEW essay_templates AS
SELECT
    t.essay_id,        -- The essay.
    t.share,           -- The share of its phrases that are the template's: 0.4 or more.
    t.other_students,  -- How many other students have the typical one of those phrases.
    ARRAY(
        SELECT essay_id FROM essay WHERE essay_id = ANY(t.example_ids) AND is_current ORDER BY essay_id
    ) AS example_ids   -- Up to three of their essays.
FROM template_use t
JOIN essay e USING (essay_id)
WHERE e.is_current;

-- Internal: marks the stored pairs as stale, so that essay_copies compares the essays itself.
CREATE OR REPLACE FUNCTION note_wording_change() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT
AS 'BEGIN INSERT INTO wording_change DEFAULT VALUES; RETURN NULL; END';

CREATE OR REPLACE TRIGGER note_wording_change AFTER INSERT OR DELETE ON wording EXECUTE FUNCTION note_wording_change();
CREATE OR REPLACE TRIGGER note_wording_change AFTER UPDATE OF is_current, prompt_id, student_id ON essay
EXECUTE FUNCTION note_wording_change();
CREATE OR REPLACE TRIGGER note_wording_change AFTER INSERT OR UPDATE OR DELETE ON rewrite EXECUTE FUNCTION note_wording_change();
