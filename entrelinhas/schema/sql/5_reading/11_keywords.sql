-- Internal: every word is stored in `phrase`, and so is each phrase of up to `longest` words that has `fewest` uses.
CREATE OR REPLACE FUNCTION stored_phrases(OUT longest integer, OUT fewest integer) IMMUTABLE PARALLEL SAFE
BEGIN ATOMIC
    SELECT 5, 5;
END;

-- Internal: the index of a book's narration or speech in a phrase's uses.
CREATE OR REPLACE FUNCTION phrase_cell(book_id integer, is_speech boolean) RETURNS integer IMMUTABLE PARALLEL SAFE
RETURN book_id * 2 + is_speech::integer;

-- Internal: whether the stored phrases are those of the books as they are now.
CREATE OR REPLACE FUNCTION phrases_are_current() RETURNS boolean STABLE PARALLEL SAFE
RETURN NOT EXISTS (
    SELECT FROM phrased_book p FULL JOIN narrated_book n USING (book_id, sentence_id) WHERE p.book_id IS NULL OR n.book_id IS NULL
);

-- Internal: whether a scope chooses by nothing but book and speech, and so is made of whole cells.
CREATE OR REPLACE FUNCTION is_by_voice(scope jsonb) RETURNS boolean IMMUTABLE PARALLEL SAFE
RETURN (scope || coalesce(scope -> 'not', '{}')) - '{book_ids,speech,not}'::text[] = '{}';

-- Internal: whether a book's narration or speech meets such a scope, its "not" apart.
CREATE OR REPLACE FUNCTION voice_meets(scope jsonb, book_id integer, is_speech boolean) RETURNS boolean IMMUTABLE PARALLEL SAFE
RETURN coalesce(scope -> 'book_ids' @> to_jsonb(book_id), true)
    AND coalesce(scope -> 'speech' ? voice_value('speech', is_speech, NULL, NULL), true);

-- Internal: a subcorpus as the cells of which it has most, plus some places in the others, less some in those.
-- Without `is_stored`, it is all places.
CREATE OR REPLACE FUNCTION phrase_side(book_ids integer[], scope jsonb, is_stored boolean)
RETURNS TABLE (cells sparsevec, plus int8multirange, minus int8multirange, words double precision) STABLE
BEGIN ATOMIC
    WITH whole AS MATERIALIZED (
        SELECT phrase_cell(b.book_id, is_speech) AS cell, b.word_count * is_speech::integer AS words
        FROM book b, unnest('{false,true}'::boolean[]) is_speech
        WHERE b.book_id = ANY(book_ids) AND scope IS NULL AND is_stored
        UNION ALL
        SELECT phrase_cell(c.book_id, c.is_speech), c.words
        FROM (SELECT t.book_id, t.is_speech, sum(t.word_count) AS words FROM stretches t GROUP BY 1, 2 OFFSET 0) c
        WHERE is_by_voice(scope) AND is_stored AND c.book_id = ANY(book_ids) AND voice_meets(scope, c.book_id, c.is_speech)
            AND NOT (scope ? 'not' AND voice_meets(scope -> 'not', c.book_id, c.is_speech))
    ),
    cut AS MATERIALIZED (
        SELECT phrase_cell(t.book_id, t.is_speech) AS cell, t.first_place, t.last_place, t.word_count,
            scope IS NULL OR t.first_place <@ (SELECT word_places(scope)) AS is_in
        FROM stretches t
        WHERE t.book_id = ANY(book_ids) AND NOT (is_stored AND (scope IS NULL OR is_by_voice(scope)))
    ),
    taken AS MATERIALIZED (
        SELECT cell FROM whole
        UNION ALL
        SELECT cell FROM cut WHERE is_stored GROUP BY cell HAVING 2 * sum(word_count) FILTER (WHERE is_in) > sum(word_count)
    )
    SELECT (SELECT ('{' || coalesce(string_agg(cell || ':1', ','), '') || '}/1000000000')::sparsevec FROM taken),
        range_agg(int8range(first_place, last_place, '[]')) FILTER (WHERE is_in AND cell NOT IN (TABLE taken)),
        range_agg(int8range(first_place, last_place, '[]')) FILTER (WHERE NOT is_in AND cell IN (TABLE taken)),
        (coalesce(sum(word_count) FILTER (WHERE is_in), 0) + (SELECT coalesce(sum(whole.words), 0) FROM whole))::float8
    FROM cut;
END;

-- Internal: the phrases in some places, counted from their words. Punctuation ends a phrase.
CREATE OR REPLACE FUNCTION phrases_at(places int8multirange, size integer, attribute text)
RETURNS TABLE (text text, uses bigint) STABLE STRICT
BEGIN ATOMIC
    SELECT run.text, count(*)
    FROM unnest(places) stretch
    CROSS JOIN LATERAL (
        SELECT string_agg(CASE attribute WHEN 'lemma' THEN lower(w.lemma) ELSE w.modern END, ' ') OVER ahead AS text,
            count(*) FILTER (WHERE w.is_word) OVER ahead AS words
        FROM words w
        WHERE w.sentence_id BETWEEN (lower(stretch) / 65536)::integer AND (upper(stretch) / 65536)::integer
            AND word_place(w.sentence_id, w.position) <@ stretch
        WINDOW ahead AS (PARTITION BY w.sentence_id ORDER BY w.position ROWS BETWEEN CURRENT ROW AND size - 1 FOLLOWING)
    ) run
    WHERE run.words = size
    GROUP BY run.text;
END;

-- The words, or the phrases of `size` words, that most set the focus apart from the reference, as in keyness. The
-- attribute is word or lemma. A phrase needs `min_count` uses on the two sides together: by default 1 for a word and
-- 5 for a phrase. Below 5, or past five words, the answer is as exact and slower.
CREATE OR REPLACE FUNCTION keywords(
    focus integer[], reference integer[], size integer DEFAULT 1, attribute text DEFAULT 'word', min_count integer DEFAULT NULL,
    top integer DEFAULT NULL, focus_scope jsonb DEFAULT NULL, reference_scope jsonb DEFAULT NULL, with_names boolean DEFAULT true
) RETURNS TABLE (
    phrase text, focus_count bigint, reference_count bigint, focus_per_10k double precision,
    reference_per_10k double precision, log_likelihood double precision, log_ratio double precision
) LANGUAGE plpgsql STABLE SET search_path FROM CURRENT SET plan_cache_mode = force_custom_plan AS $$
DECLARE
    kept record := stored_phrases();
    needed integer := greatest(coalesce(min_count, CASE size WHEN 1 THEN 1 ELSE kept.fewest END), 1);
    is_stored boolean := size <= kept.longest AND (size = 1 OR needed >= kept.fewest) AND phrases_are_current()
        AND (focus || reference) <@ ARRAY(SELECT book_id FROM phrased_book UNION ALL SELECT book_id FROM book WHERE coalesce(word_count, 0) = 0);
    one record;
    other record;
BEGIN
    SELECT * INTO one FROM phrase_side(focus, focus_scope, is_stored);
    SELECT * INTO other FROM phrase_side(reference, reference_scope, is_stored);
    RETURN QUERY
    WITH counted AS MATERIALIZED (
        SELECT c.text, sum(c.a)::float8 AS a, sum(c.b)::float8 AS b
        FROM (
            -- What one side adds, the rest of the corpus mostly takes away: it is read once for both.
            SELECT f.text, f.uses, CASE WHEN other.minus = one.plus THEN -f.uses ELSE 0 END FROM phrases_at(one.plus, size, attribute) f
            UNION ALL SELECT f.text, -f.uses, 0 FROM phrases_at(one.minus, size, attribute) f
            UNION ALL SELECT r.text, 0, r.uses FROM phrases_at(other.plus, size, attribute) r
            UNION ALL SELECT r.text, 0, -r.uses FROM phrases_at(nullif(other.minus, one.plus), size, attribute) r
        ) c (text, a, b)
        GROUP BY c.text
    ),
    totals AS (
        SELECT p.text, inner_product(p.uses, one.cells) + coalesce(c.a, 0) AS a, inner_product(p.uses, other.cells) + coalesce(c.b, 0) AS b
        FROM phrase p
        LEFT JOIN counted c USING (text)
        WHERE is_stored AND p.attribute = keywords.attribute AND p.size = keywords.size
        UNION ALL
        SELECT * FROM counted WHERE NOT is_stored
        OFFSET 0
    ),
    ranked AS (
        SELECT t.*, 2 * (
            t.a * ln(greatest(t.a, 1) / one.words) + t.b * ln(greatest(t.b, 1) / other.words)
            - (t.a + t.b) * ln((t.a + t.b) / (one.words + other.words))
        ) AS likelihood
        FROM totals t
        WHERE t.a + t.b >= needed AND one.words > 0 AND other.words > 0 AND (with_names OR NOT EXISTS (
            SELECT FROM unnest(string_to_array(t.text, ' ')) part
            WHERE part IN (SELECT l.modern FROM lexeme l WHERE l.pos = 'PROPN' EXCEPT SELECT l.modern FROM lexeme l WHERE l.form = l.modern) IS TRUE
        ))
        ORDER BY likelihood DESC, t.text COLLATE "C"
        LIMIT top
    )
    SELECT r.text, r.a::bigint, r.b::bigint, 1e4 * r.a / one.words, 1e4 * r.b / other.words, greatest(r.likelihood, 0),
        log_ratio(r.a, one.words, r.b, other.words)
    FROM ranked r;
END $$;

-- How many sentences of each book have so many words, verbs, auxiliaries or nouns. Headings are left out.
CREATE OR REPLACE VIEW sentence_shapes AS
SELECT
    book_id,   -- The book.
    counted,   -- words, VERB, AUX or NOUN.
    count,     -- How many of them a sentence has.
    sentences  -- How many sentences have that many.
FROM sentence_shape;
