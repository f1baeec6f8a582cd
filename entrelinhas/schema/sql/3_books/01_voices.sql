-- A number for a token's place, which is unique in the workspace and grows along a sentence.
CREATE OR REPLACE FUNCTION word_place(sentence_id integer, "position" integer) RETURNS bigint IMMUTABLE PARALLEL SAFE
RETURN sentence_id::bigint * 65536 + "position";

-- Internal: the places of all direct speech. `place <@ (SELECT speech_places())` reads them once, and adds no join.
CREATE OR REPLACE FUNCTION speech_places() RETURNS int8multirange STABLE PARALLEL SAFE
RETURN (
    SELECT coalesce(range_agg(int8range(first_place, last_place, '[]')), '{}') FROM stretch WHERE speech_number IS NOT NULL
);

-- The people whom each book names.
CREATE OR REPLACE VIEW characters AS
SELECT
    c.character_id,  -- The workspace's id.
    c.book_id,       -- The book.
    c.name,          -- The commonest alias, or the name that a scholar gave.
    c.mentions,      -- How often the book names the character.
    ARRAY(SELECT a.text FROM alias a WHERE a.character_id = c.character_id ORDER BY a.text) AS aliases,  -- The forms of the name.
    jsonb_strip_nulls(jsonb_build_object('gender', c.guessed_gender) || c.attributes) AS attributes,  -- What a scholar set, and the gender.
    c.guessed_gender IS NOT NULL AND NOT c.attributes ? 'gender' AS is_gender_guessed,  -- Whether that gender is a guess.
    c.described_as,  -- The nouns that stand beside the name, the commonest first.
    c.is_settled     -- Whether a scholar has worked on it, which fixes its name and aliases.
FROM character c
WHERE NOT c.is_removed;

-- Each time a book names a character.
CREATE OR REPLACE VIEW mentions AS
SELECT
    character_id,   -- The character.
    book_id,        -- The book.
    sentence_id,    -- The sentence.
    position,       -- Of the name's first token in the sentence, from 0.
    length,         -- In tokens, without a title such as "D.".
    head_position,  -- Of the token that stands for it in the syntax, which may be its title.
    form,           -- As printed.
    start_offset    -- Characters from the start of the cleaned book.
FROM mention;

-- Each turn of direct speech.
CREATE OR REPLACE VIEW speeches AS
SELECT
    s.book_id,       -- The book.
    s.number,        -- In the book, from 0.
    s.sentence_id,   -- The sentence in which it starts.
    s.start_offset,  -- Characters from the start of the cleaned book.
    coalesce(c.name, s.description) AS speaker,  -- A character's name, a noun such as "escravo", or "narrator"; null if unknown.
    s.character_id,  -- The speaker, if a character.
    s.basis,         -- How the speaker is known: reported, introduced, continued or scholar.
    s.word_count,    -- Tokens with a letter or a digit.
    s.text           -- As printed, without its reporting clauses.
FROM speech s
LEFT JOIN character c USING (character_id);

-- The books cut wherever the chapter or the voice changes.
CREATE OR REPLACE VIEW stretches AS
SELECT
    t.book_id,      -- The book.
    t.first_place,  -- The word_place of its first token.
    t.last_place,   -- That of its last.
    t.division,     -- Counts chapters from the start of the book.
    t.part,         -- The part's heading, as printed.
    t.chapter,      -- The chapter's heading, as printed.
    t.word_count,   -- Tokens with a letter or a digit.
    t.speech_number IS NOT NULL AS is_speech,  -- Whether it is direct speech.
    t.speech_number,  -- Its number in speeches.
    s.speaker,      -- As in speeches.
    s.character_id  -- The speaker, if a character.
FROM (
    SELECT book_id, first_place, last_place, division, part, chapter, word_count, speech_number
    FROM stretch
    WHERE book_id IN (SELECT book_id FROM narrated_book)
    UNION ALL
    -- A book whose speech is yet to be found is all narration.
    SELECT book_id, word_place(sentence_id, 0), word_place(sentence_id, token_count - 1), division, part, chapter,
        word_count, NULL
    FROM sentence
    WHERE book_id = ANY(ARRAY(SELECT book_id FROM book EXCEPT SELECT book_id FROM narrated_book))
) t
LEFT JOIN speech own ON (own.book_id, own.number) = (t.book_id, t.speech_number)
LEFT JOIN character c USING (character_id)
CROSS JOIN LATERAL (SELECT coalesce(c.name, own.description) AS speaker, own.character_id) s;
