-- name: revision
SELECT topics_revision FROM workspace;

-- name: reconcile
-- Returns the topics that changed. A token counts once per topic: for the longest phrase, then for the whole
-- word, then for the first target inside a compound. A later target in that compound counts too, by itself.
WITH matching AS MATERIALIZED (
    SELECT t.topic_id, t.word_group, t.following, t.pos, l.lexeme_id, part.number,
        -- A verb with its pronoun has a hyphen, but is no compound.
        coalesce(part.number > 1, false) AND l.morph NOT LIKE '%%VerbForm%%' AS in_compound,
        CASE WHEN t.following = '{}' AND min(part.number) OVER same_word BETWEEN 2 AND part.number - 1
            THEN (string_to_array(l.form, '-'))[:part.number - 1] END AS parts_so_far
    FROM term t
    JOIN lexeme l ON l.keys && t.forms OR (t.kind = 'lemma' AND l.lemma = t.text)
    CROSS JOIN LATERAL (
        SELECT min(key.number)::integer AS number FROM unnest(l.keys) WITH ORDINALITY key (text, number)
        WHERE key.text = ANY(t.forms)
    ) part
    WHERE t.pos IN ('', l.pos)
    WINDOW same_word AS (PARTITION BY t.topic_id, l.lexeme_id, t.following)
),
by_word AS (
    SELECT DISTINCT ON (m.topic_id, w.sentence_id, span.start)
        m.topic_id, m.word_group, s.book_id, s.start_offset + span.start AS start_offset, w.sentence_id,
        w.position, 1 + cardinality(m.following) AS length,
        coalesce(later.form, substr(s.text, span.start + 1, last.start_offset + length(last.form) - span.start)) AS form,
        m.in_compound
    FROM matching m
    JOIN word w USING (lexeme_id)
    JOIN sentence s USING (sentence_id)
    JOIN words last ON last.sentence_id = w.sentence_id AND last.position = w.position + cardinality(m.following)
    CROSS JOIN LATERAL (SELECT m.parts_so_far[m.number - 1] AS form) later
    CROSS JOIN LATERAL (
        SELECT w.start_offset + coalesce(length(array_to_string(m.parts_so_far, '-')) - length(later.form), 0) AS start
    ) span
    WHERE s.book_id = ANY(%(book_ids)s) AND (m.following = '{}' OR m.following = ARRAY(
        SELECT next.modern FROM words next
        WHERE next.sentence_id = w.sentence_id AND next.position > w.position AND next.position <= last.position
        ORDER BY next.position
    ))
    ORDER BY m.topic_id, w.sentence_id, span.start,
        cardinality(m.following) DESC, m.number, m.pos DESC, m.word_group COLLATE "C"
),
-- A character that is a target by itself counts there, and not for one of its attributes.
by_character AS (
    SELECT DISTINCT ON (t.topic_id, m.book_id, m.start_offset)
        t.topic_id, t.word_group, m.book_id, m.start_offset, m.sentence_id, m.position, m.length, m.form, false
    FROM character_term t
    JOIN characters c ON c.character_id = t.character_id OR c.attributes ->> t.attribute = t.value
    JOIN mention m ON m.character_id = c.character_id
    WHERE c.book_id = ANY(%(book_ids)s) AND c.book_id IN (SELECT book_id FROM narrated_book)
    ORDER BY t.topic_id, m.book_id, m.start_offset, t.character_id, t.character_term_id
),
found AS (
    SELECT DISTINCT ON (topic_id, book_id, start_offset) *
    FROM (SELECT *, false AS is_character FROM by_word UNION ALL SELECT *, true FROM by_character) either
    ORDER BY topic_id, book_id, start_offset, is_character DESC
),
removed AS (
    DELETE FROM occurrence o
    WHERE o.book_id = ANY(%(book_ids)s) AND NOT EXISTS (
        SELECT FROM found f
        WHERE (f.topic_id, f.sentence_id, f.start_offset, f.length) = (o.topic_id, o.sentence_id, o.start_offset, o.length)
    )
    RETURNING o.topic_id
),
added AS (
    INSERT INTO occurrence (topic_id, word_group, book_id, start_offset, sentence_id, position, length, form, in_compound, is_character)
    -- Reading `removed` makes the deletions happen first.
    SELECT * FROM found WHERE (SELECT count(*) FROM removed) >= 0
    ORDER BY topic_id, book_id, start_offset
    ON CONFLICT (topic_id, book_id, start_offset) DO UPDATE
    SET word_group = excluded.word_group, in_compound = excluded.in_compound, is_character = excluded.is_character,
        is_told = false
    WHERE (occurrence.word_group, occurrence.in_compound, occurrence.is_character)
        <> (excluded.word_group, excluded.in_compound, excluded.is_character)
    RETURNING topic_id
)
SELECT topic_id FROM removed UNION SELECT topic_id FROM added;

-- name: finish
UPDATE book SET matched_revision = %(revision)s WHERE book_id = ANY(%(book_ids)s);
