-- Internal: Rychlý's measure of association, which is at most 14 and does not grow with the corpus.
CREATE OR REPLACE FUNCTION log_dice(together bigint, first bigint, second bigint) RETURNS double precision IMMUTABLE PARALLEL SAFE
RETURN 14 + ln(2 * nullif(together, 0) / (first + second)::float8) / ln(2::float8);

-- Internal: the lemmas within `span` tokens of the given places. A token near two of them counts once.
CREATE OR REPLACE FUNCTION collocates_at(
    sentence_ids integer[], positions integer[], lengths integer[], span integer, book_ids integer[],
    scope jsonb, side text, function_words boolean
) RETURNS TABLE (lemma text, pos text, together bigint, frequency bigint, log_dice double precision) STABLE
BEGIN ATOMIC
    WITH tokens AS MATERIALIZED (
        SELECT token.lexeme_id, count(*) AS together
        FROM (
            SELECT DISTINCT word_place(w.sentence_id, w.position) AS place, w.lexeme_id
            FROM unnest(sentence_ids, positions, lengths) node (sentence_id, position, length)
            CROSS JOIN LATERAL (
                SELECT * FROM word
                WHERE word.sentence_id = node.sentence_id
                    AND word.position BETWEEN node.position - CASE side WHEN 'right' THEN 0 ELSE span END
                        AND node.position + node.length - 1 + CASE side WHEN 'left' THEN 0 ELSE span END
                    AND word.position NOT BETWEEN node.position AND node.position + node.length - 1
                OFFSET 0
            ) w
        ) token
        WHERE scope IS NULL OR token.place <@ (SELECT word_places(scope))
        GROUP BY token.lexeme_id
    ),
    near AS MATERIALIZED (
        SELECT l.lemma, l.pos, sum(t.together)::bigint AS together
        FROM tokens t
        JOIN lexeme l USING (lexeme_id)
        WHERE l.is_word AND (function_words OR l.pos IN ('NOUN', 'PROPN', 'VERB', 'ADJ') OR l.pos = 'ADV' AND l.modern LIKE '%mente')
        GROUP BY l.lemma, l.pos
        HAVING sum(t.together) > 1
    ),
    forms AS MATERIALIZED (SELECT n.*, l.lexeme_id FROM near n JOIN lexeme l USING (lemma, pos)),
    used AS MATERIALIZED (
        SELECT u.lexeme_id, sum(u.uses) AS uses
        FROM book_lexeme u
        -- IS TRUE has the table read once, which is quicker than looking up the thousands of forms of common lemmas.
        WHERE (u.lexeme_id IN (SELECT lexeme_id FROM forms)) IS TRUE AND (book_ids IS NULL OR u.book_id = ANY(book_ids))
        GROUP BY u.lexeme_id
    )
    SELECT f.lemma, f.pos, f.together, sum(u.uses)::bigint, log_dice(f.together, cardinality(sentence_ids), sum(u.uses)::bigint)
    FROM forms f
    JOIN used u USING (lexeme_id)
    GROUP BY f.lemma, f.pos, f.together
    ORDER BY 5 DESC, 1, 2;
END;

-- The lemmas found at least twice within `span` tokens of a word, a phrase or a lemma, by logDice. `side` is left,
-- right or both. Without `function_words`, they are nouns, names, verbs, adjectives and adverbs in -mente.
-- `frequency` is over the whole of the books, whatever the scope.
CREATE OR REPLACE FUNCTION collocates(
    word text, lemma text DEFAULT NULL, pos text DEFAULT NULL, book_ids integer[] DEFAULT NULL, span integer DEFAULT 4,
    scope jsonb DEFAULT NULL, side text DEFAULT 'both', function_words boolean DEFAULT false
) RETURNS TABLE (lemma text, pos text, together bigint, frequency bigint, log_dice double precision) STABLE
BEGIN ATOMIC
    SELECT c.*
    FROM (
        SELECT array_agg(h.sentence_id), array_agg(h.position), array_agg(h.length)
        FROM word_hits(collocates.word, collocates.lemma, collocates.pos, book_ids, scope) h
    ) hits (sentence_ids, positions, lengths)
    CROSS JOIN collocates_at(hits.sentence_ids, hits.positions, hits.lengths, span, book_ids, scope, side, function_words) c;
END;

-- The same for the occurrences of a topic, or of one of its groups, without those that were left out.
CREATE OR REPLACE FUNCTION topic_collocates(
    topic text, word_group text DEFAULT NULL, book_ids integer[] DEFAULT NULL, span integer DEFAULT 4,
    scope jsonb DEFAULT NULL, side text DEFAULT 'both', function_words boolean DEFAULT false
) RETURNS TABLE (lemma text, pos text, together bigint, frequency bigint, log_dice double precision) STABLE
BEGIN ATOMIC
    SELECT c.*
    FROM (
        SELECT array_agg(o.sentence_id), array_agg(o.position), array_agg(o.length)
        FROM occurrences o
        WHERE o.topic = topic_collocates.topic AND (book_ids IS NULL OR o.book_id = ANY(book_ids))
            AND o.word_group = coalesce(topic_collocates.word_group, o.word_group)
            AND (scope IS NULL OR word_place(o.sentence_id, o.position) <@ (SELECT word_places(scope)))
    ) hits (sentence_ids, positions, lengths)
    CROSS JOIN collocates_at(hits.sentence_ids, hits.positions, hits.lengths, span, book_ids, scope, side, function_words) c;
END;
