-- The loaded books.
CREATE OR REPLACE VIEW books AS
SELECT
    book_id,         -- The workspace's id.
    title,           -- From the metadata, or else the file's name.
    author,          -- Null where unknown.
    year,            -- Of first publication; null where unknown.
    movement,        -- The literary movement; null where unknown.
    metadata,        -- The metadata file's other columns.
    sentence_count,  -- Null until the book is tagged.
    word_count,      -- Tokens with a letter or a digit.
    sha256,          -- The hash of the cleaned text: the same in every workspace.
    source           -- The file that it came from.
FROM book;

-- Every sentence, as printed, with its place.
CREATE OR REPLACE VIEW sentences AS
SELECT
    sentence_id,   -- The workspace's id.
    book_id,       -- The book.
    position,      -- In the book, from 0.
    text,          -- As printed.
    part,          -- The part's heading, as printed.
    chapter,       -- The chapter's heading, as printed.
    division,      -- Counts chapters from the start of the book, whatever numbers they were given.
    paragraph,     -- In the book, from 0.
    start_offset,  -- Characters from the start of the cleaned book.
    is_heading,    -- Whether it is a heading.
    word_count     -- Tokens with a letter or a digit.
FROM sentence;

-- Every token, punctuation included.
CREATE OR REPLACE VIEW words AS
SELECT
    w.sentence_id,   -- The sentence.
    w.position,      -- In the sentence, from 0.
    l.form,          -- As printed.
    l.lemma,         -- In modern spelling.
    l.pos,           -- The Universal Dependencies part of speech.
    l.morph,         -- The Universal Dependencies features.
    l.modern,        -- The form in lower case and modern spelling.
    l.is_word,       -- False for punctuation.
    w.start_offset,  -- Characters from the start of the sentence.
    w.head::integer AS head,  -- The position of the word that it depends on; null for the root.
    w.dep,           -- Its Universal Dependencies relation to the head; null if the book was never parsed.
    word_place(w.sentence_id, w.position) <@ (SELECT speech_places()) AS is_speech  -- Whether it is direct speech.
FROM word w
JOIN lexeme l USING (lexeme_id);

-- Internal: the rows of `book_facets`. STRICT keeps it from being inlined, so that it is read once and planned apart.
CREATE OR REPLACE FUNCTION read_facets() RETURNS TABLE (book_id integer, facet text, value text)
STABLE STRICT PARALLEL SAFE ROWS 500
BEGIN ATOMIC
    SELECT b.book_id, f.facet, coalesce(f.value, 'unknown')
    FROM (SELECT *, count(*) OVER (PARTITION BY title) > 1 AS shares_title FROM books) b
    CROSS JOIN LATERAL (
        VALUES
            -- Two books with one title must not be counted as one.
            ('book', b.title || CASE WHEN b.shares_title THEN ' [' || left(b.sha256, 6) || ']' ELSE '' END),
            ('author', b.author),
            ('year', b.year::text),
            ('decade', (b.year / 10 * 10)::text),
            ('movement', b.movement)
        UNION ALL
        SELECT key, b.metadata ->> key FROM unnest(ARRAY(SELECT DISTINCT jsonb_object_keys(metadata) FROM book)) key
    ) f (facet, value);
END;

-- Each book's value for each way of dividing the corpus.
CREATE OR REPLACE VIEW book_facets AS
SELECT
    book_id,  -- The book.
    facet,    -- book, author, year, decade, movement or a metadata column.
    value     -- The word unknown stands for a missing value.
FROM read_facets();
