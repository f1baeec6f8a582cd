-- Who does what to whom, how they are described and what they own: each relation, once from each of its two words.
CREATE OR REPLACE VIEW relations AS
SELECT
    r.sentence_id,      -- The sentence.
    r.position,         -- Of the word, from 0.
    r.relation,         -- Such as does, undergoes, described_as, owns or owned_by.
    l.lemma AS filler,  -- The lemma of the other word.
    r.filler_position   -- Its position.
FROM (
    SELECT sentence_id, unnest(positions)::integer AS position, unnest(names) AS relation,
        unnest(filler_positions)::integer AS filler_position, unnest(filler_lexemes) AS lexeme_id
    FROM relation_set
) r
JOIN lexeme l USING (lexeme_id);

-- Internal: the relations of a word, or of a phrase or a name, with the words outside it.
CREATE OR REPLACE FUNCTION relations_at(sentence_id integer, first integer, length integer)
RETURNS TABLE (relation text, filler_position integer, lexeme_id integer) STABLE PARALLEL SAFE ROWS 2
BEGIN ATOMIC
    SELECT s.names[s.entry], s.filler_positions[s.entry], s.filler_lexemes[s.entry]
    FROM (
        -- The entries are sorted by position, so those of the span lie between two binary searches.
        SELECT r.*, generate_series(
            width_bucket((first - 1)::smallint, r.positions) + 1, width_bucket((first + length - 1)::smallint, r.positions)
        ) AS entry
        FROM relation_set r
        WHERE r.sentence_id = relations_at.sentence_id
    ) s
    WHERE s.filler_positions[s.entry] NOT BETWEEN first AND first + length - 1;
END;

-- Internal: whether a filler of this part of speech can be in a class of meaning, as a name or a pronoun cannot.
CREATE OR REPLACE FUNCTION has_meaning(pos text) RETURNS boolean IMMUTABLE PARALLEL SAFE
RETURN pos IN ('NOUN', 'VERB', 'ADJ', 'ADV');

-- Internal: where a sketch's node occurs.
CREATE OR REPLACE FUNCTION node_places(node jsonb, book_ids integer[], scope jsonb)
RETURNS TABLE (sentence_id integer, "position" integer, length integer) STABLE
BEGIN ATOMIC
    SELECT n.*
    FROM (
        SELECT w.sentence_id, w.position, 1
        FROM word w
        WHERE node ?| '{word,lemma}' AND w.lexeme_id = ANY(ARRAY(
            SELECT l.lexeme_id FROM lexeme l
            WHERE (l.lemma = node ->> 'lemma' OR (l.keys @> ARRAY[node ->> 'word'] AND l.modern = node ->> 'word'))
                AND l.pos = coalesce(node ->> 'pos', l.pos) AND (has_meaning(l.pos) OR l.pos IN ('PROPN', 'PRON'))
        )) AND (book_ids IS NULL OR w.sentence_id IN (SELECT s.sentence_id FROM sentence s WHERE s.book_id = ANY(book_ids)))
        UNION ALL
        SELECT o.sentence_id, o.position, o.length
        FROM occurrences o
        WHERE node ? 'topic' AND o.topic = node ->> 'topic' AND o.word_group = coalesce(node ->> 'group', o.word_group)
            AND (book_ids IS NULL OR o.book_id = ANY(book_ids))
        UNION ALL
        SELECT m.sentence_id, m.position, m.length
        FROM mentions m
        WHERE node ? 'character_ids' AND m.character_id IN (SELECT jsonb_array_elements(node -> 'character_ids')::integer)
            AND (book_ids IS NULL OR m.book_id = ANY(book_ids))
    ) n (sentence_id, position, length)
    WHERE scope IS NULL OR word_place(n.sentence_id, n.position) <@ (SELECT word_places(scope));
END;

-- Each use behind a row of `sketch`, which describes the arguments. A node counts once for a relation and a filler.
CREATE OR REPLACE FUNCTION sketch_uses(
    node jsonb, book_ids integer[] DEFAULT NULL, scope jsonb DEFAULT NULL, classes jsonb DEFAULT NULL
) RETURNS TABLE (
    relation text, filler text, lemma text, lexeme_id integer, sentence_id integer, "position" integer, length integer,
    filler_position integer
) STABLE
BEGIN ATOMIC
    SELECT DISTINCT ON (n.sentence_id, n.position, r.relation, named.filler)
        r.relation, named.filler, l.lemma, r.lexeme_id, n.sentence_id, n.position, n.length, r.filler_position
    FROM node_places(node, book_ids, scope) n
    CROSS JOIN relations_at(n.sentence_id, n.position, n.length) r
    JOIN lexeme l USING (lexeme_id)
    CROSS JOIN LATERAL (SELECT coalesce(classes -> r.relation ->> l.lemma, l.lemma)) named (filler)
    ORDER BY n.sentence_id, n.position, r.relation, named.filler, r.filler_position;
END;

-- The fillers of each relation of a node, with their logDice. The node is {"lemma": "escravo"} or {"word": "escrava"},
-- either with an optional "pos"; {"topic": "escravidao"}, with an optional "group"; or {"character_ids": [7]}.
-- `classes`, as in {"undergoes": {"surrar": "castigar"}}, counts several lemmas as one filler. `frequency` is how
-- often the filler has that relation to any word in the books, and `total` how often the node has the relation.
CREATE OR REPLACE FUNCTION sketch(
    node jsonb, book_ids integer[] DEFAULT NULL, scope jsonb DEFAULT NULL, classes jsonb DEFAULT NULL, min_count integer DEFAULT 1
) RETURNS TABLE (
    relation text, filler text, count bigint, frequency bigint, total bigint, log_dice double precision, lemmas text[]
) STABLE
BEGIN ATOMIC
    WITH by_lemma AS MATERIALIZED (
        SELECT u.relation, u.filler, u.lemma, count(*) AS count,
            sum(count(*)) OVER (PARTITION BY u.relation, u.filler) AS together,
            sum(count(*)) OVER (PARTITION BY u.relation) AS total
        FROM sketch_uses(node, book_ids, scope, classes) u
        GROUP BY u.relation, u.filler, u.lemma
    ),
    counted AS (
        SELECT b.relation, b.filler, max(b.together)::bigint AS count, sum(used.frequency)::bigint AS frequency,
            max(b.total)::bigint AS total, array_agg(b.lemma ORDER BY b.count DESC, b.lemma) AS lemmas
        FROM by_lemma b
        CROSS JOIN LATERAL (
            SELECT sum((f.uses -> b.relation)::integer) AS frequency FROM book_filler f
            WHERE f.lemma = b.lemma AND (book_ids IS NULL OR f.book_id + 0 = ANY(book_ids))
        ) used
        WHERE b.together >= min_count
        GROUP BY b.relation, b.filler
    )
    SELECT c.relation, c.filler, c.count, c.frequency, c.total,
        14 + ln(2 * c.count / (c.total + c.frequency)::float8) / ln(2::float8), c.lemmas
    FROM counted c
    ORDER BY c.relation, 6 DESC, c.filler;
END;

-- The sketch of a topic, or of one of its groups.
CREATE OR REPLACE FUNCTION topic_sketch(
    topic text, word_group text DEFAULT NULL, book_ids integer[] DEFAULT NULL, scope jsonb DEFAULT NULL
) RETURNS TABLE (relation text, filler text, count bigint, frequency bigint, log_dice double precision) STABLE
BEGIN ATOMIC
    SELECT s.relation, s.filler, s.count, s.frequency, s.log_dice
    FROM sketch(jsonb_strip_nulls(jsonb_build_object('topic', topic, 'group', word_group)), book_ids, scope) s;
END;

-- Internal: the words from a node to its filler, as printed. Of two that lie far apart, only their surroundings.
CREATE OR REPLACE FUNCTION relation_wording(sentence_id integer, node integer, length integer, filler integer)
RETURNS text STABLE PARALLEL SAFE
RETURN (
    SELECT CASE WHEN length(piece) <= 70 THEN piece ELSE first_words(piece, 32) || ' […] ' || last_words(piece, 32) END
    FROM (
        SELECT min(w.start_offset), max(w.start_offset + length(l.form))
        FROM word w
        JOIN lexeme l USING (lexeme_id)
        WHERE w.sentence_id = relation_wording.sentence_id AND w.position IN (node, node + length - 1, filler)
    ) ends (start, stop)
    JOIN sentence s ON s.sentence_id = relation_wording.sentence_id
    CROSS JOIN substr(s.text, ends.start + 1, ends.stop - ends.start) AS piece
);

-- The classes of meaning into which the fillers of a topic's relations fall, for each mining of relations.
CREATE OR REPLACE VIEW filler_classes AS
SELECT
    mining_id,  -- The mining, in minings.
    relation,   -- As in relations.
    filler,     -- A lemma.
    name        -- Its class, named by its most typical lemmas.
FROM filler_class;
