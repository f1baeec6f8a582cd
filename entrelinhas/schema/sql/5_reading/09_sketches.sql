-- Internal: where a sketch's node occurs.
CREATE OR REPLACE FUNCTION node_places(node jsonb, book_ids integer[], scope jsonb)
RETURNS TABLE (sentence_id integer, "position" integer, length integer) STABLE
BEGIN ATOMIC
    SELECT n.*
    FROM (
        SELECT w.sentence_id, w.position, 1
        FROM word w
        WHERE node ?| '{words,lemma}' AND w.lexeme_id = ANY(ARRAY(
            SELECT l.lexeme_id FROM lexeme l
            WHERE (l.lemma = node ->> 'lemma' OR (
                l.keys && ARRAY(SELECT jsonb_array_elements_text(node -> 'words')) AND node -> 'words' ? l.modern
            ))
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
    relation text, filler text, lemma text, pos text, book_id integer, sentence_id integer, "position" integer,
    length integer, filler_position integer
) STABLE
BEGIN ATOMIC
    SELECT DISTINCT ON (n.sentence_id, n.position, r.relation, named.filler)
        r.relation, named.filler, own.lemma, l.pos, r.book_id, n.sentence_id, n.position, n.length, r.filler_position
    FROM node_places(node, book_ids, scope) n
    CROSS JOIN relations_at(n.sentence_id, n.position, n.length) r
    JOIN lexeme l USING (lexeme_id)
    CROSS JOIN LATERAL (SELECT filler_lemma(l.lemma, l.modern, l.pos)) own (lemma)
    CROSS JOIN LATERAL (
        SELECT coalesce(CASE WHEN has_meaning(l.pos) THEN classes -> r.relation ->> own.lemma END, own.lemma)
    ) named (filler)
    ORDER BY n.sentence_id, n.position, r.relation, named.filler, r.filler_position;
END;

-- Internal: a node's counts. `example` is the sentence, position, length and filler position of its closest use.
CREATE OR REPLACE FUNCTION sketch_counts(node jsonb, book_ids integer[], scope jsonb, classes jsonb)
RETURNS TABLE (relation text, filler text, count bigint, total bigint, lemmas text[], example integer[]) STABLE
BEGIN ATOMIC
    SELECT relation, filler, sum(count)::bigint, (sum(sum(count)) OVER (PARTITION BY relation))::bigint,
        array_agg(lemma ORDER BY count DESC, lemma), (min(closest))[3:]
    FROM (
        SELECT u.relation, u.filler, u.lemma, count(*) AS count, min(ARRAY[
            greatest(abs(u.filler_position - u.position), 2), hashtext(b.sha256), u.sentence_id, u.position, u.length, u.filler_position
        ]) AS closest
        FROM sketch_uses(node, book_ids, scope, classes) u
        JOIN book b USING (book_id)
        GROUP BY u.relation, u.filler, u.lemma
    ) by_lemma
    GROUP BY relation, filler;
END;

-- Internal: how often some lemmas fill a relation of any word in the books.
CREATE OR REPLACE FUNCTION filler_frequency(lemmas text[], relation text, book_ids integer[])
RETURNS TABLE (frequency bigint) STABLE PARALLEL SAFE
BEGIN ATOMIC
    SELECT sum((f.uses -> relation)::integer)
    FROM (SELECT * FROM book_filler WHERE lemma = ANY(lemmas) OFFSET 0) f
    WHERE book_ids IS NULL OR f.book_id = ANY(book_ids);
END;

-- The fillers of each relation of a node, by logDice. The node is {"lemma": "escravo"} or {"words": ["escrava"]},
-- either with an optional "pos"; {"topic": "escravidao"}, with an optional "group"; or {"character_ids": [7]}.
-- `classes`, as in {"undergoes": {"surrar": "castigar"}}, counts several lemmas as one filler. `total` is how often
-- the node has the relation, and `frequency` how often the filler has it with any word in the books.
CREATE OR REPLACE FUNCTION sketch(
    node jsonb, book_ids integer[] DEFAULT NULL, scope jsonb DEFAULT NULL, classes jsonb DEFAULT NULL, min_count integer DEFAULT 1
) RETURNS TABLE (
    relation text, filler text, count bigint, total bigint, frequency bigint, log_dice double precision, lemmas text[],
    example integer[]
) STABLE
BEGIN ATOMIC
    SELECT c.relation, c.filler, c.count, c.total, f.frequency, log_dice(c.count, c.total, f.frequency), c.lemmas, c.example
    FROM sketch_counts(node, book_ids, scope, classes) c
    CROSS JOIN filler_frequency(c.lemmas, c.relation, book_ids) f
    WHERE c.count >= min_count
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

-- Two sketches side by side. The log ratio compares a filler's share of the relation on each side, and is positive
-- where the first has more. `rank` counts from 1 on each side of each relation, by log-likelihood, up to `top`.
CREATE OR REPLACE FUNCTION sketch_contrast(
    node jsonb, other_node jsonb, book_ids integer[] DEFAULT NULL, other_book_ids integer[] DEFAULT NULL,
    scope jsonb DEFAULT NULL, other_scope jsonb DEFAULT NULL, classes jsonb DEFAULT NULL, min_count integer DEFAULT 1,
    top integer DEFAULT NULL
) RETURNS TABLE (
    relation text, filler text, is_first boolean, rank bigint, count bigint, other_count bigint, log_dice double precision,
    other_log_dice double precision, log_ratio double precision, log_likelihood double precision, lemmas text[], example integer[]
) STABLE
BEGIN ATOMIC
    WITH paired AS MATERIALIZED (
        SELECT relation, filler, coalesce(a.count, 0) AS a, coalesce(b.count, 0) AS b,
            coalesce(max(a.total) OVER same, 0) AS a_total, coalesce(max(b.total) OVER same, 0) AS b_total,
            a.lemmas AS a_lemmas, b.lemmas AS b_lemmas, a.example AS a_example, b.example AS b_example
        FROM sketch_counts(node, book_ids, scope, classes) a
        FULL JOIN sketch_counts(other_node, other_book_ids, other_scope, classes) b USING (relation, filler)
        WINDOW same AS (PARTITION BY relation)
    ),
    ranked AS MATERIALIZED (
        SELECT *, row_number() OVER (PARTITION BY relation, is_first ORDER BY log_likelihood DESC, a + b DESC, filler) AS rank
        FROM paired
        CROSS JOIN CAST((a + b)::float8 / (a_total + b_total) AS float8) AS share
        CROSS JOIN LATERAL (
            SELECT a > 0 AND a * b_total >= b * a_total AS is_first, 2 * (
                coalesce(a * ln(nullif(a, 0) / (nullif(a_total, 0) * share)), 0)
                + coalesce(b * ln(nullif(b, 0) / (nullif(b_total, 0) * share)), 0)
            ) AS log_likelihood
        ) measured
        WHERE a + b >= min_count
    )
    SELECT r.relation, r.filler, r.is_first, r.rank, r.a, r.b, log_dice(r.a, r.a_total, fa.frequency),
        log_dice(r.b, r.b_total, fb.frequency),
        CASE WHEN r.a_total * r.b_total > 0 THEN log_ratio(r.a, r.a_total, r.b, r.b_total) END, r.log_likelihood,
        CASE WHEN r.is_first THEN r.a_lemmas ELSE r.b_lemmas END, CASE WHEN r.is_first THEN r.a_example ELSE r.b_example END
    FROM ranked r
    CROSS JOIN filler_frequency(r.a_lemmas, r.relation, book_ids) fa
    CROSS JOIN filler_frequency(r.b_lemmas, r.relation, other_book_ids) fb
    WHERE top IS NULL OR r.rank <= top
    ORDER BY r.relation, r.is_first DESC, r.rank;
END;
