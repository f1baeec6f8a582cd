-- The unit of a size: 0 is a sentence, 1 a target word, anything else a window.
CREATE OR REPLACE FUNCTION unit_of(size integer) RETURNS text IMMUTABLE
RETURN CASE size WHEN 0 THEN 'sentence' WHEN 1 THEN 'word' ELSE 'window' END;

-- Internal: a vector's coordinates as big-endian half floats.
CREATE OR REPLACE FUNCTION vector_bytes(embedding halfvec) RETURNS bytea IMMUTABLE
RETURN substr(halfvec_send(embedding), 5);

-- Internal: the rows of `spaces`. STRICT keeps it from being inlined, so that it is read once and planned apart.
CREATE OR REPLACE FUNCTION read_spaces()
RETURNS TABLE (space_id integer, topic text, model text, layer text, pooling text, is_default boolean)
STABLE STRICT PARALLEL SAFE ROWS 1
BEGIN ATOMIC
    SELECT s.space_id, t.name, m.name, CASE s.layer WHEN 'default' THEN m.settings ->> 'layer' ELSE s.layer END,
        s.pooling, s.layer = 'default' AND s.pooling = 'mean'
    FROM space s
    JOIN topic t USING (topic_id)
    JOIN model m USING (model_id)
    WHERE m.state = 'active';
END;

-- Each way in which a topic is embedded under the active encoder.
CREATE OR REPLACE VIEW spaces AS
SELECT
    space_id,   -- The workspace's id.
    topic,      -- The topic.
    model,      -- The encoder.
    layer,      -- A number, or last4.
    pooling,    -- mean or concat.
    is_default  -- Whether the other public views show it.
FROM read_spaces();

-- The vectors of every unit, in every space of the active encoder.
CREATE OR REPLACE VIEW embeddings AS
SELECT
    i.item_id,                -- For a window, its window_id.
    i.space_id,               -- The space.
    s.is_default,             -- Whether that is the topic's default space.
    s.topic,                  -- The topic.
    i.occurrence_id,          -- The occurrence that it was built around.
    unit_of(i.size) AS unit,  -- word, window or sentence.
    i.size,                   -- 1 for a word, 0 for a sentence.
    i.text,                   -- Its tokens, separated by spaces; a sentence as printed.
    i.embedding               -- Under concat pooling, only a window's two outermost words.
FROM item i
JOIN spaces s USING (space_id)
WHERE NOT i.occurrence_id <@ (SELECT excluded_occurrences());

-- The windows of 3 to 21 tokens around each occurrence.
CREATE OR REPLACE VIEW windows AS
SELECT
    item_id AS window_id,  -- The workspace's id.
    occurrence_id,         -- The occurrence in its middle.
    size,                  -- In tokens; a target phrase counts as one.
    text,                  -- Its tokens, separated by spaces.
    embedding,             -- The mean of its tokens' vectors.
    topic                  -- The topic.
FROM embeddings
WHERE is_default AND size >= 3;

-- Internal: turns a closeness, where higher is closer, into the measure's own value, or back.
CREATE OR REPLACE FUNCTION as_measured(measure text, closeness real) RETURNS real IMMUTABLE
RETURN CASE measure WHEN 'cosine' THEN closeness ELSE 0::real - closeness END;

-- Internal: the closeness of two concatenated windows, added up over their rings of words.
CREATE OR REPLACE FUNCTION concatenated_closeness(measure text, first_id integer, second_id integer)
RETURNS double precision STABLE
RETURN (
    SELECT CASE measure
        WHEN 'cosine' THEN sum(inner_product(a.embedding, b.embedding))
            / sqrt(sum(l2_norm(a.embedding) ^ 2) * sum(l2_norm(b.embedding) ^ 2))
        WHEN 'euclidean' THEN -sqrt(sum((a.embedding <-> b.embedding) ^ 2))
        ELSE -sum(a.embedding <+> b.embedding)
    END
    FROM item one
    JOIN item two ON two.item_id = second_id
    JOIN item a ON a.occurrence_id = one.occurrence_id AND a.space_id = one.space_id
    JOIN item b ON b.occurrence_id = two.occurrence_id AND b.space_id = two.space_id AND b.size = a.size
    WHERE one.item_id = first_id AND a.size BETWEEN 1 AND one.size
);

-- Internal: the closeness of two items.
CREATE OR REPLACE FUNCTION closeness(
    measure text, pooling text, first_id integer, second_id integer, a halfvec, b halfvec
) RETURNS real STABLE
RETURN CASE
    WHEN pooling = 'concat' THEN concatenated_closeness(measure, first_id, second_id)
    WHEN measure = 'cosine' THEN 1 - (a <=> b)
    WHEN measure = 'euclidean' THEN -(a <-> b)
    ELSE -(a <+> b)
END;

-- Every other window of that size and topic whose cosine with this one reaches the threshold.
CREATE OR REPLACE FUNCTION similar_windows(window_id bigint, threshold double precision)
RETURNS TABLE (window_id integer, similarity real) STABLE
BEGIN ATOMIC
    SELECT other.item_id, (1 - (other.embedding <=> this.embedding))::real
    FROM item this
    JOIN embeddings other USING (space_id, size)
    WHERE this.item_id = similar_windows.window_id AND other.item_id <> this.item_id
        AND (1 - (other.embedding <=> this.embedding))::real >= threshold::real
    ORDER BY 2 DESC, 1;
END;
