-- Internal: the tagged forms that a word (in lower case and modern spelling), a lemma or both stand for.
CREATE OR REPLACE FUNCTION matching_lexemes(word text, lemma text, pos text) RETURNS TABLE (lexeme_id integer) STABLE
BEGIN ATOMIC
    SELECT l.lexeme_id
    FROM lexeme l
    WHERE (matching_lexemes.word IS NULL OR l.keys @> ARRAY[matching_lexemes.word])
        AND (matching_lexemes.lemma IS NULL OR l.lemma = ANY(ARRAY[matching_lexemes.lemma, initcap(matching_lexemes.lemma)]))
        AND (matching_lexemes.pos IS NULL OR l.pos = matching_lexemes.pos);
END;

-- Internal: where such a word, or a phrase that starts with one, occurs.
CREATE OR REPLACE FUNCTION word_hits(word text, lemma text, pos text, book_ids integer[])
RETURNS TABLE (sentence_id integer, "position" integer, length integer) STABLE
BEGIN ATOMIC
    SELECT w.sentence_id, w.position, coalesce(cardinality(string_to_array(word_hits.word, ' ')), 1)
    FROM word w
    -- As an array they go through the index. The planner cannot tell how many they are, and may read every word.
    WHERE w.lexeme_id = ANY(ARRAY(SELECT * FROM matching_lexemes(split_part(word_hits.word, ' ', 1), word_hits.lemma, word_hits.pos)))
        AND (book_ids IS NULL OR w.sentence_id IN (SELECT s.sentence_id FROM sentence s WHERE s.book_id = ANY(book_ids)))
        AND (strpos(coalesce(word_hits.word, ''), ' ') = 0 OR (string_to_array(word_hits.word, ' '))[2:] = ARRAY(
            SELECT next.modern FROM words next
            WHERE next.sentence_id = w.sentence_id AND next.position > w.position
                AND next.position < w.position + cardinality(string_to_array(word_hits.word, ' '))
            ORDER BY next.position
        ));
END;

-- Every use of a word, a phrase or a lemma, with up to `width` characters of its sentence on each side. Give the
-- word in lower case and modern spelling; compounds that contain it are found too.
CREATE OR REPLACE FUNCTION concordance(
    word text, lemma text DEFAULT NULL, pos text DEFAULT NULL, book_ids integer[] DEFAULT NULL, width integer DEFAULT 40
) RETURNS TABLE (
    before text, form text, after text, lemma text, pos text, book text, part text, chapter text,
    book_id integer, sentence_id integer, "position" integer, length integer, start_offset integer
) STABLE
BEGIN ATOMIC
    SELECT last_words(left(s.text, first.start_offset), width),
        substr(s.text, first.start_offset + 1, stop - first.start_offset),
        first_words(substr(s.text, stop + 1), width),
        first.lemma, first.pos, b.title, s.part, s.chapter, s.book_id, h.sentence_id, h.position, h.length,
        s.start_offset + first.start_offset
    FROM word_hits(concordance.word, concordance.lemma, concordance.pos, book_ids) h
    JOIN sentence s USING (sentence_id)
    JOIN book b USING (book_id)
    JOIN words first ON first.sentence_id = h.sentence_id AND first.position = h.position
    CROSS JOIN LATERAL (
        SELECT last.start_offset + length(last.form) FROM words last
        WHERE last.sentence_id = h.sentence_id AND last.position = h.position + h.length - 1
    ) ending (stop);
END;

-- Internal: the lemmas within `span` tokens of the given places. A token near two of them counts once.
CREATE OR REPLACE FUNCTION collocates_at(
    sentence_ids integer[], positions integer[], lengths integer[], span integer, book_ids integer[]
) RETURNS TABLE (lemma text, pos text, together bigint, frequency bigint, log_dice double precision) STABLE
BEGIN ATOMIC
    WITH near AS MATERIALIZED (
        SELECT l.lemma, l.pos, count(*) AS together
        FROM (
            SELECT DISTINCT w.sentence_id, w.position, w.lexeme_id
            FROM unnest(sentence_ids, positions, lengths) node (sentence_id, position, length)
            CROSS JOIN LATERAL (
                SELECT * FROM word
                WHERE word.sentence_id = node.sentence_id
                    AND word.position BETWEEN node.position - span AND node.position + node.length - 1 + span
                    AND word.position NOT BETWEEN node.position AND node.position + node.length - 1
                OFFSET 0
            ) w
        ) token
        JOIN lexeme l USING (lexeme_id)
        WHERE l.is_word
        GROUP BY l.lemma, l.pos
        HAVING count(*) > 1
    )
    SELECT n.lemma, n.pos, n.together, used.frequency,
        14 + ln(2 * n.together / (cardinality(sentence_ids) + used.frequency)::float8) / ln(2::float8)
    FROM near n
    CROSS JOIN LATERAL (
        SELECT sum(u.uses)::bigint AS frequency
        FROM lexeme l
        JOIN book_lexeme u USING (lexeme_id)
        WHERE l.lemma = n.lemma AND l.pos = n.pos AND (book_ids IS NULL OR u.book_id = ANY(book_ids))
    ) used
    ORDER BY 5 DESC, 1, 2;
END;

-- The lemmas found at least twice within `span` tokens of a word, a phrase or a lemma, by logDice.
CREATE OR REPLACE FUNCTION collocates(
    word text, lemma text DEFAULT NULL, pos text DEFAULT NULL, book_ids integer[] DEFAULT NULL, span integer DEFAULT 4
) RETURNS TABLE (lemma text, pos text, together bigint, frequency bigint, log_dice double precision) STABLE
BEGIN ATOMIC
    SELECT c.*
    FROM (
        SELECT array_agg(h.sentence_id), array_agg(h.position), array_agg(h.length)
        FROM word_hits(collocates.word, collocates.lemma, collocates.pos, book_ids) h
    ) hits (sentence_ids, positions, lengths)
    CROSS JOIN collocates_at(hits.sentence_ids, hits.positions, hits.lengths, span, book_ids) c;
END;

-- The same for the occurrences of a topic, or of one of its groups, without those that were left out.
CREATE OR REPLACE FUNCTION topic_collocates(
    topic text, word_group text DEFAULT NULL, book_ids integer[] DEFAULT NULL, span integer DEFAULT 4
) RETURNS TABLE (lemma text, pos text, together bigint, frequency bigint, log_dice double precision) STABLE
BEGIN ATOMIC
    SELECT c.*
    FROM (
        SELECT array_agg(o.sentence_id), array_agg(o.position), array_agg(o.length)
        FROM occurrences o
        WHERE o.topic = topic_collocates.topic AND (book_ids IS NULL OR o.book_id = ANY(book_ids))
            AND o.word_group = coalesce(topic_collocates.word_group, o.word_group)
    ) hits (sentence_ids, positions, lengths)
    CROSS JOIN collocates_at(hits.sentence_ids, hits.positions, hits.lengths, span, book_ids) c;
END;
