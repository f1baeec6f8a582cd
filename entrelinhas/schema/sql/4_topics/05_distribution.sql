-- Internal: what is counted. With no mining, a topic's word groups; with one, its families or some of them.
CREATE OR REPLACE FUNCTION feature_uses(topic text, mining_id integer, pattern_ids integer[])
RETURNS TABLE (feature text, pattern_id integer, rank integer, book_id integer, place bigint) STABLE
BEGIN ATOMIC
    SELECT o.word_group, NULL::integer, NULL::integer, o.book_id, word_place(o.sentence_id, o.position)
    FROM occurrences o
    WHERE feature_uses.mining_id IS NULL AND o.topic = feature_uses.topic
    UNION ALL
    SELECT p.template, p.pattern_id, p.rank, o.book_id, word_place(o.sentence_id, o.position)
    FROM pattern p
    JOIN pattern_member USING (pattern_id)
    JOIN occurrences o USING (occurrence_id)
    WHERE p.mining_id = feature_uses.mining_id AND (pattern_ids IS NULL OR p.pattern_id = ANY(pattern_ids));
END;

-- Counts and rates of a topic's word groups, or of a mining's families, by a facet. Dispersion is
-- Gries's DP: 0 where a feature is spread like the words, near 1 where it is confined to a small part. Chapters
-- and speakers without the feature are left out. `pattern_ids` chooses some of the families. For `scope`, see word_places.
CREATE OR REPLACE FUNCTION distribution(
    topic text, facet text DEFAULT 'book', mining_id integer DEFAULT NULL, book_ids integer[] DEFAULT NULL,
    pattern_ids integer[] DEFAULT NULL, scope jsonb DEFAULT NULL
) RETURNS TABLE (
    feature text, pattern_id integer, value text, books bigint, words bigint, count bigint,
    per_10k double precision, dispersion double precision
) STABLE
BEGIN ATOMIC
    WITH pieces AS MATERIALIZED (
        SELECT * FROM corpus_pieces(facet, book_ids, coalesce(scope, (
            SELECT g.scope FROM mining m JOIN graph g USING (graph_id) WHERE m.mining_id = distribution.mining_id
        ))) p
        WHERE coalesce(p.book_id = ANY((
            SELECT m.book_ids FROM minings m WHERE m.mining_id = distribution.mining_id
        )::integer[]), true)
    ),
    parts AS MATERIALIZED (
        SELECT p.part, p.value, count(*) AS books, sum(p.words)::bigint AS words,
            sum(p.words)::float8 / sum(sum(p.words)) OVER () AS expected
        FROM pieces p
        GROUP BY p.part, p.value
    ),
    counts AS MATERIALIZED (
        SELECT c.feature, c.pattern_id, coalesce(c.rank, 0) AS rank, p.part, count(*) AS count,
            count(*)::float8 / sum(count(*)) OVER (PARTITION BY c.feature, c.pattern_id) AS observed
        FROM feature_uses(topic, mining_id, pattern_ids) c
        JOIN pieces p ON p.book_id = c.book_id AND (p.places IS NULL OR c.place <@ p.places)
        GROUP BY c.feature, c.pattern_id, c.rank, p.part
    ),
    features AS MATERIALIZED (
        SELECT c.feature, c.pattern_id, c.rank, sum(greatest(c.observed - p.expected, 0)) AS dispersion
        FROM counts c
        JOIN parts p USING (part)
        GROUP BY c.feature, c.pattern_id, c.rank
    ),
    cells AS (
        SELECT c.feature, c.rank, c.part, c.count FROM counts c
        UNION ALL
        SELECT f.feature, f.rank, p.part, 0 FROM features f, parts p WHERE facet NOT IN ('chapter', 'speaker')
    )
    SELECT f.feature, f.pattern_id, p.value, p.books, p.words, cell.count, 1e4::float8 * cell.count / p.words, f.dispersion
    FROM (SELECT feature, rank, part, max(count) AS count FROM cells GROUP BY feature, rank, part) cell
    JOIN features f USING (feature, rank)
    JOIN parts p USING (part)
    ORDER BY f.rank, f.feature, p.part;
END;
