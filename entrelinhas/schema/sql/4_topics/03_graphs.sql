-- Internal: the rows of `graphs`. STRICT keeps it from being inlined, so that it is read once and planned apart.
CREATE OR REPLACE FUNCTION read_graphs() RETURNS TABLE (
    graph_id integer, topic text, size integer, measure text, layer text, pooling text, book_ids integer[],
    is_default boolean, is_current boolean, item_count integer, stored_pairs bigint, floor real, threshold real,
    scope jsonb
) STABLE STRICT PARALLEL SAFE ROWS 10
BEGIN ATOMIC
    SELECT g.graph_id, s.topic, g.size, g.measure, s.layer, s.pooling, g.book_ids, g.is_default,
        g.generation IS NOT DISTINCT FROM space.generation, g.item_count, g.stored_pairs,
        as_measured(g.measure, g.floor_closeness), as_measured(g.measure, g.default_closeness), g.scope
    FROM graph g
    JOIN space USING (space_id)
    JOIN spaces s USING (space_id);
END;

-- Each set of stored pairs: one per space, size, measure and subcorpus.
CREATE OR REPLACE VIEW graphs AS
SELECT
    graph_id,               -- The id that pairs() and centres() take.
    topic,                  -- The topic.
    unit_of(size) AS unit,  -- word, window or sentence.
    size,                   -- 1 for a word, 0 for a sentence.
    measure,                -- cosine, euclidean or manhattan.
    layer,                  -- The encoder's layer.
    pooling,                -- mean or concat.
    book_ids,               -- The subcorpus; null for all the books.
    is_default,             -- Whether workers keep it current.
    is_current,             -- False once its items have changed.
    item_count,             -- How many items were compared.
    stored_pairs,           -- How many pairs are stored, each counted once.
    floor,                  -- Every pair at least this close is stored.
    threshold,              -- The default threshold.
    scope                   -- The speech, speakers, parts or chapters of the subcorpus; null for whole books.
FROM read_graphs();

-- Internal: the ids of the windows that were deleted or left out, and whose pairs are still stored.
CREATE OR REPLACE FUNCTION departed_windows() RETURNS int4multirange STABLE PARALLEL SAFE
RETURN (
    SELECT coalesce(range_agg(int4range(item_id, item_id, '[]')), '{}')
    FROM (
        SELECT n.item_id FROM graphs g JOIN neighbourhood n USING (graph_id) WHERE g.is_default AND NOT g.is_current
        EXCEPT
        SELECT window_id FROM windows WHERE (SELECT bool_or(is_default AND NOT is_current) FROM graphs)
    ) departed
);

-- The stored pairs of windows. Each pair is there in both directions.
CREATE OR REPLACE VIEW similarities AS
SELECT
    n.item_id AS window_id,            -- A window.
    other.item_id AS other_window_id,  -- Another, of the same size and topic.
    other.closeness AS similarity      -- Their cosine.
FROM neighbourhood n
CROSS JOIN LATERAL (SELECT unnest(n.other_ids), unnest(n.closeness)) other (item_id, closeness)
WHERE n.graph_id = ANY(ARRAY(SELECT graph_id FROM graphs WHERE is_default AND size >= 3))
    AND NOT n.item_id <@ (SELECT departed_windows()) AND NOT other.item_id <@ (SELECT departed_windows());

-- Internal: the items of a size in a space that count, in an order that is the same in every workspace.
-- A sentence with several occurrences is there once.
CREATE OR REPLACE FUNCTION counted_items(space_id integer, size integer, book_ids integer[], scope jsonb DEFAULT NULL)
RETURNS TABLE (item_id integer, occurrence_id integer, sentence_id integer, book_id integer, place bigint) STABLE
BEGIN ATOMIC
    SELECT found.item_id, found.occurrence_id, found.sentence_id, found.book_id,
        row_number() OVER (ORDER BY b.sha256 COLLATE "C", found.start_offset)
    FROM (
        SELECT i.item_id, o.occurrence_id, o.sentence_id, o.book_id, o.start_offset,
            row_number() OVER (PARTITION BY o.sentence_id ORDER BY o.start_offset) AS turn
        FROM item i
        JOIN occurrences o USING (occurrence_id)
        WHERE i.space_id = counted_items.space_id AND i.size = counted_items.size
            AND (book_ids IS NULL OR o.book_id = ANY(book_ids))
            AND (scope IS NULL OR word_place(o.sentence_id, o.position) <@ (SELECT word_places(scope)))
    ) found
    JOIN book b USING (book_id)
    WHERE counted_items.size > 0 OR found.turn = 1;
END;

-- Internal: the items of a graph, with their vectors.
CREATE OR REPLACE FUNCTION graph_items(graph_id integer)
RETURNS TABLE (
    item_id integer, occurrence_id integer, sentence_id integer, book_id integer, place bigint,
    text text, frame text, embedding halfvec
) STABLE
BEGIN ATOMIC
    SELECT c.item_id, c.occurrence_id, c.sentence_id, c.book_id, c.place, i.text, i.frame, i.embedding
    FROM graph g
    CROSS JOIN counted_items(g.space_id, g.size, g.book_ids, g.scope) c
    JOIN item i ON i.item_id = c.item_id
    WHERE g.graph_id = graph_items.graph_id;
END;

-- Every pair of a graph that is at least as close as the threshold, in both directions. Stored pairs are
-- read down to the graph's floor; below it all pairs are compared, which is as exact but slower.
CREATE OR REPLACE FUNCTION pairs(graph_id integer, threshold double precision)
RETURNS TABLE (item_id integer, other_item_id integer, value real) STABLE
BEGIN ATOMIC
    WITH asked AS MATERIALIZED (
        SELECT g.measure, s.pooling, as_measured(g.measure, threshold::real) AS bound,
            as_measured(g.measure, threshold::real) >= g.floor_closeness AS is_stored
        FROM graph g
        JOIN space s USING (space_id)
        WHERE g.graph_id = pairs.graph_id
    ),
    items AS MATERIALIZED (
        SELECT i.item_id, asked.measure, asked.pooling, i.embedding FROM graph_items(pairs.graph_id) i, asked
    )
    SELECT n.item_id, other.item_id, as_measured((SELECT measure FROM asked), other.closeness)
    FROM neighbourhood n
    CROSS JOIN LATERAL (SELECT unnest(n.other_ids), unnest(n.closeness)) other (item_id, closeness)
    WHERE (SELECT is_stored FROM asked) AND n.graph_id = pairs.graph_id
        AND other.closeness >= (SELECT bound FROM asked)
    UNION ALL
    SELECT
        unnest(ARRAY[found.first_id, found.second_id]),
        unnest(ARRAY[found.second_id, found.first_id]),
        as_measured((SELECT measure FROM asked), found.closeness)
    FROM (
        SELECT a.item_id, b.item_id, closeness(a.measure, a.pooling, a.item_id, b.item_id, a.embedding, b.embedding)
        FROM items a
        JOIN items b ON a.item_id < b.item_id
        -- Keeps the filter below from computing each distance a second time.
        OFFSET 0
    ) found (first_id, second_id, closeness)
    WHERE (SELECT is_stored IS NOT TRUE FROM asked) AND found.closeness >= (SELECT bound FROM asked);
END;

-- The threshold that keeps the given share of a graph's pairs, or the default one where the share is null.
CREATE OR REPLACE FUNCTION threshold_for(graph_id integer, share double precision) RETURNS real STABLE
RETURN (
    SELECT CASE WHEN share IS NULL THEN as_measured(g.measure, g.default_closeness) ELSE (
        SELECT p.value
        FROM pairs(g.graph_id, as_measured(
            g.measure, CASE WHEN kept <= g.stored_pairs THEN g.floor_closeness ELSE '-Infinity' END
        )) p
        WHERE p.item_id < p.other_item_id
        ORDER BY as_measured(g.measure, p.value) DESC
        OFFSET kept - 1 LIMIT 1
    ) END
    FROM graph g
    CROSS JOIN CAST(greatest(1, round(share * g.item_count * (g.item_count - 1) / 2)) AS bigint) AS kept
    WHERE g.graph_id = threshold_for.graph_id
);

-- A graph's items, ranked by how many others reach the threshold (the default one where it is null).
CREATE OR REPLACE FUNCTION centres(graph_id integer, threshold double precision DEFAULT NULL, same_pos boolean DEFAULT false)
RETURNS TABLE (rank bigint, item_id integer, occurrence_id integer, text text, neighbours bigint) STABLE
BEGIN ATOMIC
    WITH items AS MATERIALIZED (
        SELECT i.item_id, i.occurrence_id, i.place, i.text, i.frame FROM graph_items(centres.graph_id) i
    )
    SELECT row_number() OVER (ORDER BY counted.neighbours DESC, i.place), i.item_id, i.occurrence_id, i.text,
        counted.neighbours
    FROM (
        SELECT p.item_id, count(*) AS neighbours
        FROM pairs(centres.graph_id, coalesce(threshold, threshold_for(centres.graph_id, NULL))) p
        WHERE NOT same_pos
        GROUP BY p.item_id
        UNION ALL
        SELECT p.item_id, count(*)
        FROM pairs(centres.graph_id, coalesce(threshold, threshold_for(centres.graph_id, NULL))) p
        JOIN items a USING (item_id)
        WHERE same_pos AND ((p.other_item_id, a.frame) IN (SELECT b.item_id, b.frame FROM items b)) IS TRUE
        GROUP BY p.item_id
    ) counted
    JOIN items i USING (item_id)
    ORDER BY 1;
END;
