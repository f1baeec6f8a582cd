-- Internal: a stretch's value for speech, speaker, or an attribute of the speaker such as speaker.gender.
CREATE OR REPLACE FUNCTION voice_value(facet text, is_speech boolean, speaker text, attributes jsonb)
RETURNS text IMMUTABLE PARALLEL SAFE
RETURN CASE
    WHEN NOT is_speech THEN 'narration'
    WHEN facet = 'speech' THEN 'speech'
    ELSE coalesce(CASE facet WHEN 'speaker' THEN speaker ELSE attributes ->> substr(facet, 9) END, 'unknown')
END;

-- Internal: the places of the tokens that meet a scope, its "not" apart. A test in a SELECT of its own is made once.
CREATE OR REPLACE FUNCTION places_meeting(scope jsonb) RETURNS int8multirange STABLE PARALLEL SAFE
RETURN (
    SELECT coalesce(range_agg(int8range(t.first_place, t.last_place, '[]')), '{}')
    FROM stretches t
    WHERE ((SELECT NOT scope ? 'book_ids') OR t.book_id IN (SELECT jsonb_array_elements(scope -> 'book_ids')::integer))
        AND ((SELECT NOT scope ? 'part') OR (SELECT scope -> 'part') ? coalesce(t.part, 'unknown'))
        AND ((SELECT NOT scope ? 'chapter') OR (SELECT scope -> 'chapter') ? coalesce(t.chapter, 'unknown'))
        AND CASE WHEN t.is_speech THEN (SELECT coalesce(scope -> 'speech' ? 'speech', true))
            ELSE (SELECT coalesce(scope -> 'speech' ? 'narration', true)) END
        AND ((SELECT NOT scope @? '$.keyvalue() ? (@.key starts with "speaker")') OR (t.book_id, coalesce(t.speech_number, -1)) IN (
            SELECT voice.book_id, voice.number
            FROM (
                SELECT s.book_id, s.speaker, s.character_id, array_agg(s.number) AS numbers FROM speeches s GROUP BY 1, 2, 3
                UNION ALL
                SELECT book_id, NULL, NULL, '{-1}' FROM book
            ) one
            LEFT JOIN characters c USING (character_id)
            CROSS JOIN LATERAL (SELECT one.book_id, unnest(one.numbers)) voice (book_id, number)
            WHERE NOT EXISTS (
                SELECT FROM jsonb_each(scope) wanted
                WHERE starts_with(wanted.key, 'speaker')
                    AND NOT wanted.value ? voice_value(wanted.key, one.numbers <> '{-1}', one.speaker, c.attributes)
            )
        ))
);

-- The places of the tokens in a scope, or null for a null scope. A scope lists the values wanted for any of
-- book_ids, part, chapter, speech, speaker and speaker.ATTRIBUTE, as in {"speaker": ["Isaura"]}; under "not" it may
-- have another scope to leave out. Filter with `word_place(sentence_id, position) <@ (SELECT word_places(scope))`.
CREATE OR REPLACE FUNCTION word_places(scope jsonb) RETURNS int8multirange STABLE STRICT PARALLEL SAFE
RETURN CASE WHEN scope ? 'not' THEN places_meeting(scope) - places_meeting(scope -> 'not') ELSE places_meeting(scope) END;

-- The pieces into which a facet cuts some books, or a scope in them: at most one for each book and value. Pieces
-- with one `part` number add up. A token is in a piece if it is in its book and, unless `places` is null, in those.
CREATE OR REPLACE FUNCTION corpus_pieces(facet text, book_ids integer[] DEFAULT NULL, scope jsonb DEFAULT NULL)
RETURNS TABLE (part bigint, value text, book_id integer, places int8multirange, words bigint) STABLE
BEGIN ATOMIC
    WITH described AS MATERIALIZED (
        SELECT b.book_id, b.word_count, title.value AS title, own.value
        FROM book b
        JOIN book_facets title ON title.book_id = b.book_id AND title.facet = 'book'
        LEFT JOIN book_facets own ON own.book_id = b.book_id AND own.facet = corpus_pieces.facet AND own.facet <> 'chapter'
        WHERE book_ids IS NULL OR b.book_id = ANY(book_ids)
    ),
    cut AS MATERIALIZED (
        SELECT t.book_id, min(t.division) AS division,
            CASE WHEN facet IN ('part', 'chapter') THEN max(t.part) END AS part,
            CASE WHEN facet = 'chapter' THEN max(t.chapter) END AS chapter,
            bool_or(t.is_speech) AS is_speech,
            -- For any other facet, the speakers are not looked up.
            CASE WHEN starts_with(facet, 'speaker') THEN max(t.speaker) END AS speaker,
            CASE WHEN starts_with(facet, 'speaker') THEN max(t.character_id) END AS character_id,
            range_agg(int8range(t.first_place, t.last_place, '[]')) AS places, sum(t.word_count) AS words
        FROM stretches t
        WHERE t.book_id = ANY(ARRAY(SELECT d.book_id FROM described d WHERE d.value IS NULL OR scope IS NOT NULL))
            AND (scope IS NULL OR t.first_place <@ (SELECT word_places(scope)))
        GROUP BY t.book_id, CASE facet WHEN 'chapter' THEN t.division END, CASE facet WHEN 'part' THEN t.part END,
            starts_with(facet, 'spe') AND t.is_speech,
            CASE WHEN starts_with(facet, 'speaker') THEN coalesce(t.character_id::text, t.speaker) END
    ),
    named AS (
        SELECT d.value, d.value AS heading, 0 AS division, d.book_id, NULL::int8multirange AS places, d.word_count::bigint AS words
        FROM described d
        WHERE d.value IS NOT NULL AND scope IS NULL
        UNION ALL
        SELECT shown.value, CASE WHEN is_division THEN d.title ELSE shown.value END, CASE WHEN is_division THEN cut.division ELSE 0 END,
            d.book_id, cut.places, cut.words
        FROM cut
        JOIN described d USING (book_id)
        LEFT JOIN characters c USING (character_id)
        CROSS JOIN CAST(d.value IS NULL AND facet IN ('part', 'chapter') AS boolean) AS is_division
        CROSS JOIN LATERAL (
            SELECT CASE
                WHEN d.value IS NOT NULL THEN d.value
                WHEN is_division THEN concat_ws(' · ', d.title, cut.part, cut.chapter)
                -- The Maria of one book is not the Maria of another.
                WHEN facet = 'speaker' AND cut.speaker IS NOT NULL THEN d.title || ' · ' || cut.speaker
                WHEN starts_with(facet, 'spe') THEN voice_value(facet, cut.is_speech, cut.speaker, c.attributes)
            END
        ) shown (value)
    )
    SELECT dense_rank() OVER (ORDER BY n.value = 'unknown', n.heading, n.division), n.value, n.book_id,
        range_agg(n.places), sum(n.words)::bigint
    FROM named n
    WHERE n.words > 0 AND n.value IS NOT NULL
    GROUP BY n.value, n.heading, n.division, n.book_id;
END;
