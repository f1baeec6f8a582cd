-- Internal: the pairs of essay_copies that have an essay in the collection, or all of them where it is null.
CREATE OR REPLACE FUNCTION copies_in(collection text)
RETURNS TABLE (essay_id integer, other_essay_id integer, share double precision) STABLE
BEGIN ATOMIC
    WITH chosen AS MATERIALIZED (SELECT e.essay_id FROM essays e WHERE e.collection = copies_in.collection),
    shared AS (
        SELECT array_agg(e.essay_id) AS holders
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
        SELECT one, other, count(*) AS phrases, count(*) FILTER (WHERE cardinality(holders) <= 4) AS rare
        FROM shared, unnest(holders) one, unnest(holders) other
        WHERE one < other AND (copies_in.collection IS NULL OR one IN (TABLE chosen) OR other IN (TABLE chosen))
        GROUP BY one, other
        HAVING count(*) >= 8
    )
    SELECT one, other, pairs.phrases::float8 / shorter.size
    FROM pairs
    CROSS JOIN LATERAL (SELECT min(cardinality(w.phrases)) FROM wording w WHERE w.essay_id IN (one, other)) shorter (size)
    WHERE rare >= 0.25 * shorter.size OR phrases >= 0.6 * shorter.size;
END;

-- Pairs of essays that share much of their wording, stock phrases aside. It changes no grade.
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

-- Internal: marks the stored pairs as stale, so that essay_copies compares the essays itself.
CREATE OR REPLACE FUNCTION note_wording_change() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT
AS 'BEGIN INSERT INTO wording_change DEFAULT VALUES; RETURN NULL; END';

CREATE OR REPLACE TRIGGER note_wording_change AFTER INSERT OR DELETE ON wording EXECUTE FUNCTION note_wording_change();
CREATE OR REPLACE TRIGGER note_wording_change AFTER UPDATE OF is_current, prompt_id ON essay EXECUTE FUNCTION note_wording_change();
