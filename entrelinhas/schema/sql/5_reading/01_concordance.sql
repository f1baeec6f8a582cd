-- Internal: a word in which * stands for any letters, as LIKE takes it.
CREATE OR REPLACE FUNCTION like_pattern(word text) RETURNS text IMMUTABLE PARALLEL SAFE
RETURN replace(regexp_replace(word, '[\\%_]', '\\\&', 'g'), '*', '%');

-- Internal: the tagged forms that a word (in lower case and modern spelling), a lemma or both stand for.
CREATE OR REPLACE FUNCTION matching_lexemes(word text, lemma text, pos text) RETURNS TABLE (lexeme_id integer) STABLE
BEGIN ATOMIC
    SELECT l.lexeme_id
    FROM lexeme l
    WHERE CASE
            WHEN matching_lexemes.word IS NULL THEN true
            WHEN strpos(matching_lexemes.word, '*') = 0 THEN l.keys @> ARRAY[matching_lexemes.word]
            ELSE l.is_word AND (l.modern LIKE like_pattern(matching_lexemes.word) OR cardinality(l.keys) > 1
                AND EXISTS (SELECT FROM unnest(l.keys) part WHERE part LIKE like_pattern(matching_lexemes.word)))
        END
        AND CASE
            WHEN matching_lexemes.lemma IS NULL THEN true
            WHEN strpos(matching_lexemes.lemma, '*') = 0 THEN l.lemma = ANY(ARRAY[matching_lexemes.lemma, initcap(matching_lexemes.lemma)])
            ELSE lower(l.lemma) LIKE like_pattern(matching_lexemes.lemma)
        END
        AND (matching_lexemes.pos IS NULL OR l.pos = matching_lexemes.pos);
END;

-- Internal: where such a word, or a phrase that starts with one, occurs.
CREATE OR REPLACE FUNCTION word_hits(word text, lemma text, pos text, book_ids integer[], scope jsonb)
RETURNS TABLE (sentence_id integer, "position" integer, length integer) STABLE
BEGIN ATOMIC
    SELECT w.sentence_id, w.position, coalesce(cardinality(string_to_array(word_hits.word, ' ')), 1)
    FROM word w
    -- As an array they go through the index. The planner cannot tell how many they are, and may read every word.
    WHERE w.lexeme_id = ANY(ARRAY(SELECT * FROM matching_lexemes(split_part(word_hits.word, ' ', 1), word_hits.lemma, word_hits.pos)))
        AND (book_ids IS NULL OR w.sentence_id IN (SELECT s.sentence_id FROM sentence s WHERE s.book_id = ANY(book_ids)))
        AND (scope IS NULL OR word_place(w.sentence_id, w.position) <@ (SELECT word_places(scope)))
        AND (strpos(coalesce(word_hits.word, ''), ' ') = 0 OR cardinality(string_to_array(word_hits.word, ' ')) - 1 = (
            SELECT count(*) FROM words next
            WHERE next.sentence_id = w.sentence_id AND next.position > w.position
                AND next.position < w.position + cardinality(string_to_array(word_hits.word, ' '))
                AND next.modern LIKE like_pattern(split_part(word_hits.word, ' ', next.position - w.position + 1))
        ));
END;

-- Internal: some tokens of a sentence as printed, with up to `width` characters on each side.
CREATE OR REPLACE FUNCTION line_at(sentence_id integer, "position" integer, length integer, width integer)
RETURNS TABLE (
    before text, form text, after text, lemma text, pos text, book text, part text, chapter text, book_id integer, start_offset integer
) STABLE
BEGIN ATOMIC
    SELECT last_words(left(s.text, first.start_offset), width),
        substr(s.text, first.start_offset + 1, stop - first.start_offset),
        first_words(substr(s.text, stop + 1), width),
        first.lemma, first.pos, b.title, s.part, s.chapter, s.book_id, s.start_offset + first.start_offset
    FROM sentence s
    JOIN book b USING (book_id)
    JOIN words first ON first.sentence_id = line_at.sentence_id AND first.position = line_at.position
    CROSS JOIN LATERAL (
        SELECT last.start_offset + length(last.form) FROM words last
        WHERE last.sentence_id = line_at.sentence_id AND last.position = line_at.position + line_at.length - 1
    ) ending (stop)
    WHERE s.sentence_id = line_at.sentence_id;
END;

-- Every use of a word, a phrase or a lemma, with up to `width` characters of its sentence on each side. Give the
-- word in lower case and modern spelling; compounds that contain it are found too, and * stands for any letters.
CREATE OR REPLACE FUNCTION concordance(
    word text, lemma text DEFAULT NULL, pos text DEFAULT NULL, book_ids integer[] DEFAULT NULL, width integer DEFAULT 40,
    scope jsonb DEFAULT NULL
) RETURNS TABLE (
    before text, form text, after text, lemma text, pos text, book text, part text, chapter text,
    book_id integer, sentence_id integer, "position" integer, length integer, start_offset integer
) STABLE
BEGIN ATOMIC
    SELECT l.before, l.form, l.after, l.lemma, l.pos, l.book, l.part, l.chapter, l.book_id, h.sentence_id, h.position, h.length,
        l.start_offset
    FROM word_hits(concordance.word, concordance.lemma, concordance.pos, book_ids, scope) h
    CROSS JOIN line_at(h.sentence_id, h.position, h.length, width) l;
END;

-- Internal: what a concordance line is sorted by: its own words (form), or the three on its left or its right.
-- Decomposed, an accented letter sorts beside its plain one under any server's collation.
CREATE OR REPLACE FUNCTION line_key(sort text, sentence_id integer, "position" integer, length integer) RETURNS text STABLE
RETURN CASE WHEN sort <> 'position' THEN normalize(array_to_string(ARRAY(
    SELECT w.modern FROM words w
    WHERE w.sentence_id = line_key.sentence_id
        AND w.position >= line_key.position + CASE sort WHEN 'left' THEN -3 WHEN 'right' THEN length ELSE 0 END
        AND w.position < line_key.position + CASE sort WHEN 'left' THEN 0 WHEN 'right' THEN length + 3 ELSE length END
    ORDER BY CASE sort WHEN 'left' THEN -w.position ELSE w.position END
), ' '), NFD) END;

-- Internal: the lines of the given places, sorted by that key and then as the books are. Only the first `top` are cut.
CREATE OR REPLACE FUNCTION sorted_lines(sentence_ids integer[], positions integer[], lengths integer[], sort text, top bigint, width integer)
RETURNS TABLE (
    number bigint, before text, form text, after text, lemma text, pos text, book text, part text, chapter text,
    sentence_id integer, "position" integer, length integer
) STABLE
BEGIN ATOMIC
    -- The key's first word is far quicker to find, and leaves few lines whose whole key is needed.
    WITH foremost AS (
        SELECT * FROM unnest(sentence_ids, positions, lengths) h (sentence_id, position, length)
        ORDER BY CASE WHEN sort <> 'position' THEN coalesce((
            SELECT normalize(w.modern, NFD) FROM words w
            WHERE w.sentence_id = h.sentence_id AND w.position = h.position + CASE sort WHEN 'left' THEN -1 WHEN 'right' THEN h.length ELSE 0 END
        ), '') END COLLATE "C"
        FETCH FIRST (coalesce(top, 2147483647)) ROWS WITH TIES
    )
    SELECT h.number, l.before, l.form, l.after, l.lemma, l.pos, l.book, l.part, l.chapter, h.sentence_id, h.position, h.length
    FROM (
        SELECT h.*, row_number() OVER (
            ORDER BY line_key(sort, h.sentence_id, h.position, h.length) COLLATE "C", b.title, book_id, s.position, h.position
        ) AS number
        FROM foremost h
        JOIN sentence s USING (sentence_id)
        JOIN book b USING (book_id)
        ORDER BY number
        LIMIT top
    ) h
    CROSS JOIN LATERAL (SELECT * FROM line_at(h.sentence_id, h.position, h.length, width) OFFSET 0) l;
END;
