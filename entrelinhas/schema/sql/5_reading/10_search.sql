-- Internal: one sign for every kind of dash, of quotation mark and of ellipsis.
CREATE OR REPLACE FUNCTION plain_sign(token text) RETURNS text IMMUTABLE PARALLEL SAFE
RETURN CASE
    WHEN ascii(token) BETWEEN ascii('a') AND ascii('z') THEN token
    WHEN btrim(token, '-‐‑‒–—―−') = '' THEN '—'
    WHEN btrim(token, '"“”„«»') = '' THEN '"'
    WHEN starts_with(token, '..') THEN '…'
    ELSE token
END;

-- Where a query matches, in CQL or as as_cql() takes it. No hit crosses a sentence or lies within another. A repetition
-- takes as many tokens as it can, unless the query has a gap such as []{0,3}: then each hit is as short as it can be.
-- For `scope`, see word_places. With `enough`, books are read by title only until there are so many hits.
CREATE OR REPLACE FUNCTION search_hits(query text, book_ids integer[] DEFAULT NULL, scope jsonb DEFAULT NULL, enough bigint DEFAULT NULL)
RETURNS TABLE (sentence_id integer, "position" integer, length integer, book_id integer)
LANGUAGE plpgsql STABLE SET search_path FROM CURRENT AS $$
DECLARE
    compiled record := compile_query(query);
    rarest record := rarest_anchor(compiled.anchors);
    waiting integer[] := ARRAY(SELECT b.book_id FROM book b WHERE book_ids IS NULL OR b.book_id = ANY(book_ids) ORDER BY b.title, b.book_id);
    batch integer := CASE WHEN enough IS NOT NULL AND rarest.uses > 10000 THEN 1 ELSE cardinality(waiting) END;
    places int8multirange := word_places(scope);
    found_now bigint;
    first_id integer;
    last_id integer;
    -- Hidden in a SELECT, many lexemes are quick to plan, and have their uses read in the order of the table.
    uses text := format('SELECT * FROM word WHERE lexeme_id = ANY(%s) AND sentence_id BETWEEN $5 AND $6',
        CASE WHEN batch > 1 THEN '(SELECT $1)::integer[]' ELSE '$1' END);
    statement text := CASE WHEN compiled.sequence IS NOT NULL AND (rarest.anchor ->> 'fewest_before')::integer >= 0
        THEN sequence_statement(compiled.sequence, (rarest.anchor ->> 'before')::integer, uses)
        ELSE expression_statement(compiled.conditions, compiled.has_gap, rarest.anchor, uses) END;
BEGIN
    WHILE cardinality(waiting) > 0 AND coalesce(enough, 1) > 0 LOOP
        -- Told where the books' sentences lie, the planner reads just those instead of every use of a common word.
        SELECT min((SELECT s.sentence_id FROM sentence s WHERE s.book_id = id ORDER BY s.position LIMIT 1)),
            max((SELECT s.sentence_id FROM sentence s WHERE s.book_id = id ORDER BY s.position DESC LIMIT 1))
        INTO first_id, last_id
        FROM unnest(waiting[:batch]) id;
        RETURN QUERY EXECUTE statement USING rarest.lexeme_ids, waiting[:batch], compiled.expression, places, first_id, last_id;
        GET DIAGNOSTICS found_now = ROW_COUNT;
        SELECT enough - found_now, waiting[batch + 1:], batch * 4 INTO enough, waiting, batch;
    END LOOP;
END $$;

-- The same hits, each with up to `width` characters of its sentence on each side and its place in the book.
CREATE OR REPLACE FUNCTION search(query text, book_ids integer[] DEFAULT NULL, scope jsonb DEFAULT NULL, width integer DEFAULT 40)
RETURNS TABLE (
    before text, form text, after text, book text, part text, chapter text,
    book_id integer, sentence_id integer, "position" integer, length integer, start_offset integer
) STABLE
BEGIN ATOMIC
    SELECT l.before, l.form, l.after, l.book, l.part, l.chapter, h.book_id, h.sentence_id, h.position, h.length, l.start_offset
    FROM search_hits(query, book_ids, scope) h
    CROSS JOIN line_at(h.sentence_id, h.position, h.length, width) l;
END;

-- Internal: a token's value for word, form, lemma or tag.
CREATE OR REPLACE FUNCTION token_value(attribute text, modern text, form text, lemma text, pos text) RETURNS text IMMUTABLE PARALLEL SAFE
RETURN CASE attribute WHEN 'word' THEN plain_sign(modern) WHEN 'form' THEN form WHEN 'lemma' THEN plain_sign(lemma) WHEN 'tag' THEN pos END;

-- Internal: an attribute of each of a run of tokens, as one text. Null where there is no such token.
CREATE OR REPLACE FUNCTION wording_at(sentence_id integer, first_token integer, last_token integer, attribute text)
RETURNS TABLE (value text) STABLE
BEGIN ATOMIC
    SELECT string_agg(shown, ' ') FROM (
        SELECT CASE attribute WHEN 'dep' THEN w.dep ELSE token_value(attribute, w.modern, w.form, w.lemma, w.pos) END AS shown
        FROM words w
        WHERE w.sentence_id = wording_at.sentence_id AND w.position BETWEEN first_token AND last_token
        ORDER BY w.position
    ) tokens;
END;

-- Internal: how often each wording fills a query in each book. One token is counted from the books' own counts.
CREATE OR REPLACE FUNCTION wordings_by_book(query text, attribute text, book_ids integer[], scope jsonb, token integer)
RETURNS TABLE (value text, book_id integer, count bigint)
LANGUAGE plpgsql STABLE SET search_path FROM CURRENT SET plan_cache_mode = force_custom_plan AS $$
DECLARE
    sequence jsonb := (compile_query(query)).sequence;
    test text := sequence -> 0 ->> 'loose';
BEGIN
    IF jsonb_array_length(sequence) = 1 AND is_settled_by_lexeme(test) AND scope IS NULL AND attribute <> 'dep' AND abs(coalesce(token, 1)) = 1 THEN
        RETURN QUERY EXECUTE format($sql$
            WITH passing AS MATERIALIZED (SELECT lexeme_id, token_value($1, modern, form, lemma, pos) AS value FROM lexeme w WHERE %s)
            SELECT value, book_id, sum(uses) FROM passing JOIN book_lexeme USING (lexeme_id)
            WHERE $2 IS NULL OR book_id = ANY($2)
            GROUP BY 1, 2
        $sql$, test) USING attribute, book_ids;
    ELSE
        RETURN QUERY
        SELECT said.value, h.book_id, count(*)
        FROM search_hits(query, book_ids, scope) h
        CROSS JOIN CAST(h.position + CASE WHEN token > 0 THEN token - 1 ELSE h.length + token END AS integer) AS chosen
        CROSS JOIN wording_at(h.sentence_id, greatest(h.position, chosen), least(h.position + h.length - 1, chosen), attribute) said
        GROUP BY 1, 2;
    END IF;
END $$;

-- How often each wording fills a query, by an attribute of its tokens: word, form, lemma, tag or dep. With `token`,
-- only by that token of each hit: 1 is the first, and -1 the last.
CREATE OR REPLACE FUNCTION search_frequencies(
    query text, attribute text DEFAULT 'word', book_ids integer[] DEFAULT NULL, scope jsonb DEFAULT NULL, token integer DEFAULT NULL
) RETURNS TABLE (value text, count bigint, percent double precision, books bigint) STABLE
BEGIN ATOMIC
    SELECT w.value, sum(w.count)::bigint, 100 * sum(w.count)::float8 / sum(sum(w.count)::float8) OVER (), count(*)
    FROM wordings_by_book(query, attribute, book_ids, scope, token) w
    GROUP BY w.value
    ORDER BY 2 DESC, w.value COLLATE "C";
END;

-- A query's hits and their rate by a facet, as distribution() takes one. Chapters and speakers with none are left out.
CREATE OR REPLACE FUNCTION search_distribution(query text, facet text DEFAULT 'book', book_ids integer[] DEFAULT NULL, scope jsonb DEFAULT NULL)
RETURNS TABLE (value text, count bigint, words bigint, per_10k double precision) STABLE
BEGIN ATOMIC
    WITH pieces AS MATERIALIZED (SELECT * FROM corpus_pieces(facet, book_ids, scope)),
    counts AS (
        SELECT p.part, count(*) AS hits
        FROM search_hits(query, book_ids, scope) h
        JOIN pieces p ON p.book_id = h.book_id AND (p.places IS NULL OR word_place(h.sentence_id, h.position) <@ p.places)
        GROUP BY p.part
    )
    SELECT p.value, coalesce(c.hits, 0), sum(p.words)::bigint, 1e4::float8 * coalesce(c.hits, 0) / sum(p.words)
    FROM pieces p
    LEFT JOIN counts c USING (part)
    WHERE c.hits > 0 OR facet NOT IN ('chapter', 'speaker')
    GROUP BY p.part, p.value, c.hits
    ORDER BY p.part;
END;
