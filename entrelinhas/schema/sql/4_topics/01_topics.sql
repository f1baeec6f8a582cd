-- The words, lemmas, phrases and characters of each topic.
CREATE OR REPLACE VIEW topic_terms AS
SELECT
    t.name AS topic,          -- The topic.
    m.word_group,             -- The group that the term counts towards.
    m.kind,                   -- word, lemma, phrase or character.
    m.text,                   -- In lower case and modern spelling; a character's name, or an attribute with its value.
    nullif(m.pos, '') AS pos  -- The only part of speech that matches, if any.
FROM (
    SELECT topic_id, word_group, kind, text, pos FROM term
    UNION ALL
    SELECT topic_id, word_group, 'character', coalesce(c.name, attribute || '=' || value), ''
    FROM character_term
    LEFT JOIN character c USING (character_id)
) m
JOIN topic t USING (topic_id);

-- Internal: the ids of the occurrences that are left out, one by one or with their sense or use. A view leaves rows
-- out with `NOT id <@ (SELECT ids())`, which is read once, adds no join, and is expected to keep nearly every row.
CREATE OR REPLACE FUNCTION excluded_occurrences() RETURNS int4multirange STABLE PARALLEL SAFE
RETURN (
    SELECT coalesce(range_agg(int4range(occurrence_id, occurrence_id, '[]')), '{}')
    FROM (
        SELECT o.occurrence_id FROM ruling r JOIN occurrence o USING (topic_id, book_id, start_offset) WHERE r.is_excluded
        UNION ALL
        SELECT occurrence_id
        FROM (
            SELECT o.occurrence_id, topic_id, book_id, start_offset
            FROM sense s
            JOIN sense_member m USING (sense_id, topic_id)
            JOIN occurrence o USING (topic_id, book_id, start_offset, word_group)
            WHERE s.is_excluded
            UNION ALL
            SELECT o.occurrence_id, topic_id, book_id, start_offset
            FROM occurrence o
            WHERE EXISTS (SELECT FROM excluded_use) AND ((topic_id, word_group, use) IN (TABLE excluded_use)) IS TRUE
        ) wholesale
        WHERE (topic_id, book_id, start_offset) NOT IN (SELECT topic_id, book_id, start_offset FROM ruling)
    ) excluded
);

-- Every use of a topic's words, those that are left out included.
CREATE OR REPLACE VIEW all_occurrences AS
SELECT
    o.occurrence_id,      -- The workspace's id.
    t.name AS topic,      -- The topic.
    o.word_group,         -- The group of the term that matched.
    o.form,               -- As printed.
    o.sentence_id,        -- The sentence.
    o.position,           -- Of its first token in the sentence, from 0.
    o.length,             -- In tokens: more than 1 for a phrase.
    o.in_compound,        -- Whether the target is part of a hyphenated word.
    o.book_id,            -- The book.
    o.start_offset,       -- Characters from the start of the cleaned book.
    (
        SELECT s.number FROM sense_member m JOIN sense s USING (sense_id)
        WHERE (m.topic_id, m.book_id, m.start_offset, s.word_group) = (o.topic_id, o.book_id, o.start_offset, o.word_group)
    ) AS sense,           -- Its sense, numbered from 1 within the group.
    (
        SELECT m.typicality FROM sense_member m
        WHERE (m.topic_id, m.book_id, m.start_offset) = (o.topic_id, o.book_id, o.start_offset)
    ) AS typicality,      -- How close it is to the centre of its sense.
    o.occurrence_id <@ (SELECT excluded_occurrences()) AS is_excluded,  -- Whether it is left out of every count.
    o.use                 -- person, address, name, colour or other.
FROM occurrence o
-- Being outer, the join is dropped from a query that does not ask for the topic.
LEFT JOIN topic t USING (topic_id);

-- The uses of a topic's words that count.
CREATE OR REPLACE VIEW occurrences AS
SELECT
    occurrence_id,  -- The workspace's id.
    topic,          -- The topic.
    word_group,     -- The group of the term that matched.
    form,           -- As printed.
    sentence_id,    -- The sentence.
    position,       -- Of its first token in the sentence, from 0.
    length,         -- In tokens: more than 1 for a phrase.
    in_compound,    -- Whether the target is part of a hyphenated word.
    book_id,        -- The book.
    start_offset,   -- Characters from the start of the cleaned book.
    sense,          -- Its sense, numbered from 1 within the group.
    use             -- person, address, name, colour or other.
FROM all_occurrences
WHERE NOT is_excluded;

-- Internal: a row of topic_terms as `topic add` takes it.
CREATE OR REPLACE FUNCTION written_term(kind text, text text, pos text) RETURNS text IMMUTABLE
RETURN CASE WHEN kind IN ('lemma', 'character') THEN kind || ':' ELSE '' END || text || coalesce('/' || pos, '');

-- Each topic's groups of target words, with their counts.
CREATE OR REPLACE VIEW topic_groups AS
SELECT
    topic,                                              -- The topic.
    word_group,                                         -- The group.
    coalesce(counted.occurrences, 0) AS occurrences,    -- Those that count.
    coalesce(counted.in_compounds, 0) AS in_compounds,  -- Of those, the ones inside a hyphenated word.
    coalesce(counted.excluded, 0) AS excluded,          -- Those that were left out.
    listed.terms                                        -- As `topic add` takes them.
FROM (
    SELECT topic, word_group, string_agg(written_term(kind, text, pos), ', ' ORDER BY text) AS terms
    FROM topic_terms
    GROUP BY topic, word_group
) listed
LEFT JOIN (
    SELECT topic, word_group, count(*) FILTER (WHERE NOT is_excluded) AS occurrences,
        count(*) FILTER (WHERE in_compound AND NOT is_excluded) AS in_compounds,
        count(*) FILTER (WHERE is_excluded) AS excluded
    FROM all_occurrences
    GROUP BY topic, word_group
) counted USING (topic, word_group);

-- How the words of each group are used, and which uses are left out.
CREATE OR REPLACE VIEW topic_uses AS
SELECT
    t.name AS topic,  -- The topic.
    word_group,       -- The group.
    use,              -- person, address, name, colour or other.
    occurrences,      -- How many it has, left out or not.
    (topic_id, word_group, use) IN (TABLE excluded_use) AS is_excluded,  -- Whether they are left out of every count.
    example_id        -- One of them, of which the rules were sure if there is any.
FROM (
    SELECT topic_id, word_group, use, count(*) AS occurrences,
        (array_agg(occurrence_id ORDER BY is_use_sure DESC, hashint4(start_offset)))[1] AS example_id
    FROM occurrence
    WHERE use IS NOT NULL
    GROUP BY topic_id, word_group, use
) counted
JOIN topic t USING (topic_id);

-- Internal: by its id, each sense's number of occurrences and its most typical one. Looked up here, they add no join.
CREATE OR REPLACE FUNCTION sense_sizes() RETURNS jsonb STABLE PARALLEL SAFE
RETURN (
    SELECT jsonb_object_agg(sense_id, to_jsonb(counted))
    FROM (
        SELECT sense_id, count(*) AS occurrences,
            (array_agg(o.occurrence_id ORDER BY m.typicality DESC, o.start_offset))[1] AS example_id
        FROM sense_member m
        JOIN occurrence o USING (topic_id, book_id, start_offset)
        JOIN sense s USING (sense_id, word_group)
        GROUP BY sense_id
    ) counted
);

-- The senses into which each group's occurrences fall.
CREATE OR REPLACE VIEW senses AS
SELECT
    t.name AS topic,    -- The topic.
    s.word_group,       -- The group.
    s.number AS sense,  -- Numbered from 1.
    ((SELECT sense_sizes()) -> s.sense_id::text -> 'occurrences')::bigint AS occurrences,  -- How many it has, left out or not.
    s.is_excluded OR ((s.topic_id, s.word_group, s.use) IN (TABLE excluded_use)) IS TRUE AS is_excluded,  -- Whether it is left out of every count, by itself or with its use.
    s.cues,             -- The neighbouring words that set it apart.
    ((SELECT sense_sizes()) -> s.sense_id::text -> 'example_id')::integer AS example_id,  -- Its most typical occurrence.
    s.use               -- The use that its occurrences share; null if they differ.
FROM sense s
JOIN topic t USING (topic_id)
WHERE (SELECT sense_sizes()) -> s.sense_id::text IS NOT NULL;

-- Internal: the end of a text, cut at a space to at most so many characters.
CREATE OR REPLACE FUNCTION last_words(text text, width integer) RETURNS text IMMUTABLE
RETURN CASE WHEN length(text) <= width THEN text ELSE regexp_replace(right(text, width + 1), '^\S*\s', '') END;

-- Internal: the start of a text, cut at a space to at most so many characters.
CREATE OR REPLACE FUNCTION first_words(text text, width integer) RETURNS text IMMUTABLE
RETURN CASE WHEN length(text) <= width THEN text ELSE regexp_replace(left(text, width + 1), '\s\S*$', '') END;

-- Each occurrence in its sentence, as printed, with what is needed to cite it.
CREATE OR REPLACE VIEW quotations AS
SELECT
    o.occurrence_id,     -- The occurrence.
    o.word_group,        -- Its group.
    last_words(left(s.text, o.start_offset - s.start_offset), 50) AS before,  -- Up to 50 characters before it.
    o.form,              -- As printed.
    first_words(substr(s.text, o.start_offset - s.start_offset + length(o.form) + 1), 50) AS after,  -- Up to 50 after it.
    s.text AS sentence,  -- The whole sentence.
    (SELECT title FROM book WHERE book_id = s.book_id) AS book,  -- The book's title.
    s.part,              -- The part's heading, as printed.
    s.chapter,           -- The chapter's heading, as printed.
    s.sentence_id,       -- The sentence's id.
    o.start_offset       -- Characters from the start of the cleaned book.
FROM occurrence o
JOIN sentence s USING (sentence_id);
