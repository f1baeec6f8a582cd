-- name: forget
WITH pairs AS (DELETE FROM copy_pair), near AS (DELETE FROM near_copy) DELETE FROM template_use;

-- name: store
-- One statement, so that the changes that it clears are exactly those that it has seen.
WITH seen AS (DELETE FROM wording_change),
pairs AS MATERIALIZED (SELECT * FROM copies_in(NULL)),
stored AS (INSERT INTO copy_pair (essay_id, other_essay_id, share) SELECT essay_id, other_essay_id, share FROM pairs),
written AS NOT MATERIALIZED (
    SELECT essay_id, writer(e.student_id, essay_id), w.phrases FROM wording w JOIN essay e USING (essay_id) WHERE e.is_current
),
-- The same text under many themes, or from very many students, is in no pair: all its phrases count as stock.
same AS (
    SELECT essay_id, first_value(essay_id) OVER (PARTITION BY hash_array_extended(phrases, 0) ORDER BY essay_id) AS first_id
    FROM written
    WHERE cardinality(phrases) >= %(fewest)s
),
near AS (
    SELECT essay_id, other_essay_id, share FROM pairs WHERE own_share >= %(own)s OR share >= %(any)s
    UNION ALL
    SELECT first_id, essay_id, 1 FROM same WHERE CASE WHEN first_id <> essay_id THEN NOT is_same_work(first_id, essay_id) END
),
flagged AS (
    INSERT INTO near_copy (essay_id, other_essay_id, share)
    SELECT one, other, max(share)
    FROM near, LATERAL (VALUES (essay_id, other_essay_id), (other_essay_id, essay_id)) sides (one, other)
    GROUP BY one, other
),
common AS MATERIALIZED (
    SELECT phrase, count(DISTINCT writer) AS writers, array_agg(essay_id) AS holders,
        (array_agg(essay_id ORDER BY essay_id))[:2 * %(writers)s] AS first_holders
    FROM (SELECT essay_id, writer, unnest(phrases) AS phrase FROM written) held
    GROUP BY phrase
    HAVING count(DISTINCT writer) >= %(writers)s
),
users AS (
    SELECT essay_id, count(*) AS phrases, percentile_disc(0.5) WITHIN GROUP (ORDER BY writers) AS writers
    FROM (SELECT writers, unnest(holders) AS essay_id FROM common) held
    GROUP BY essay_id
    HAVING count(*) >= %(template)s * %(fewest)s
),
templated AS MATERIALIZED (
    SELECT essay_id, w.writer, w.phrases, u.phrases::float8 / cardinality(w.phrases) AS share, u.writers
    FROM users u
    JOIN written w USING (essay_id)
    WHERE u.phrases >= %(template)s * cardinality(w.phrases)
),
examples AS (
    SELECT essay_id, (array_agg(other ORDER BY phrases DESC, other))[:3] AS ids
    FROM (
        SELECT t.essay_id, t.writer, other, count(*) AS phrases
        FROM templated t
        CROSS JOIN unnest(t.phrases) phrase
        JOIN common USING (phrase)
        CROSS JOIN unnest(first_holders) other
        GROUP BY t.essay_id, t.writer, other
    ) shared
    WHERE writer <> (SELECT writer(e.student_id, e.essay_id) FROM essay e WHERE e.essay_id = other)
    GROUP BY essay_id
)
INSERT INTO template_use (essay_id, share, other_students, example_ids)
SELECT essay_id, share, writers - 1, coalesce(ids, '{}') FROM templated LEFT JOIN examples USING (essay_id);
