-- Internal: what a word counts as in a relation. That is its lemma, but "tia" and "escravas" stay feminine.
CREATE OR REPLACE FUNCTION filler_lemma(lemma text, modern text, pos text) RETURNS text IMMUTABLE PARALLEL SAFE
RETURN CASE
    WHEN pos = 'NOUN' AND rtrim(modern, 's') = replace(rtrim(lemma, 'o'), 'ês', 'es') || 'a' THEN rtrim(modern, 's')
    ELSE lemma
END;

-- Who does what to whom, how they are described and what they own: each relation, once from each of its two words.
CREATE OR REPLACE VIEW relations AS
SELECT
    r.sentence_id,      -- The sentence.
    r.position,         -- Of the word, from 0.
    r.relation,         -- Such as does, undergoes, described_as, owns or owned_by.
    named.filler,       -- The lemma of the other word; a feminine noun stays feminine.
    r.filler_position   -- Its position.
FROM (
    SELECT sentence_id, unnest(positions)::integer AS position, unnest(names) AS relation,
        unnest(filler_positions)::integer AS filler_position, unnest(filler_lexemes) AS lexeme_id
    FROM relation_set
) r
JOIN lexeme l USING (lexeme_id)
CROSS JOIN LATERAL (SELECT filler_lemma(l.lemma, l.modern, l.pos)) named (filler);

-- Internal: the relations of a word, or of a phrase or a name, with the words outside it.
CREATE OR REPLACE FUNCTION relations_at(sentence_id integer, first integer, length integer)
RETURNS TABLE (relation text, filler_position integer, lexeme_id integer, book_id integer) STABLE PARALLEL SAFE
BEGIN ATOMIC
    SELECT s.names[s.entry], s.filler_positions[s.entry], s.filler_lexemes[s.entry], s.book_id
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

-- Internal: the words from a node to its filler as printed, with `margin` characters around. A long middle is cut.
CREATE OR REPLACE FUNCTION relation_wording(sentence_id integer, node integer, length integer, filler integer, margin integer)
RETURNS text STABLE PARALLEL SAFE
RETURN (
    SELECT right(last_words(left(s.text, ends.start), margin), margin)
        || CASE WHEN length(piece) <= 70 THEN piece ELSE first_words(piece, 32) || ' […] ' || last_words(piece, 32) END
        || left(first_words(substr(s.text, ends.stop + 1), margin), margin)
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
