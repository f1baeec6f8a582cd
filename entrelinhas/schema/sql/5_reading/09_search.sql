-- Internal: one sign for every kind of dash, of quotation mark and of ellipsis.
CREATE OR REPLACE FUNCTION plain_sign(token text) RETURNS text IMMUTABLE PARALLEL SAFE
RETURN CASE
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
    width integer := cardinality(compiled.conditions);
    waiting integer[] := ARRAY(SELECT b.book_id FROM book b WHERE book_ids IS NULL OR b.book_id = ANY(book_ids) ORDER BY b.title, b.book_id);
    batch integer := CASE WHEN enough IS NOT NULL AND rarest.uses > 10000 THEN 1 ELSE cardinality(waiting) END;
    places int8multirange := word_places(scope);
    found_now bigint;
    first_id integer;
    last_id integer;
    statement text := format($sql$
        WITH stretches AS MATERIALIZED (
            SELECT DISTINCT s.book_id, a.sentence_id, greatest(a.position - %1$s, 0) AS first,
                least(a.position + %2$s, s.token_count - 1) AS last,
                CASE WHEN %2$s < 100000 THEN a.position - %3$s ELSE s.token_count - 1 END AS last_start
            FROM word a
            JOIN sentence s USING (sentence_id)
            WHERE a.lexeme_id = ANY($1) AND s.book_id = ANY($2) AND a.sentence_id BETWEEN $5 AND $6
        ),
        matched AS (
            SELECT t.book_id, t.sentence_id, start, %4$s(m.stop) / %5$s AS length
            FROM stretches t
            CROSS JOIN LATERAL (
                SELECT string_agg(code, '') AS codes FROM (
                    SELECT %6$s AS code FROM words w
                    WHERE w.sentence_id = t.sentence_id AND w.position BETWEEN t.first AND t.last
                    ORDER BY w.position
                ) tokens
            ) written
            CROSS JOIN generate_series(t.first, t.last_start) start
            CROSS JOIN LATERAL (SELECT regexp_instr(substr(codes, (start - t.first) * %5$s + 1), $3, 1, 1, 1) - 1 AS stop OFFSET 0) m
            WHERE m.stop > 0
            GROUP BY t.book_id, t.sentence_id, start
        )
        SELECT sentence_id, start, length, book_id
        FROM (
            SELECT *, max(start + length) OVER (PARTITION BY sentence_id ORDER BY start ROWS UNBOUNDED PRECEDING EXCLUDE CURRENT ROW) AS reached
            FROM matched
        ) ordered
        WHERE start + length > coalesce(reached, 0) AND ($4 IS NULL OR word_place(sentence_id, start) <@ $4)
    $sql$,
        rarest.anchor -> 'before', rarest.anchor -> 'after', rarest.anchor -> 'fewest_before',
        CASE WHEN compiled.has_gap THEN 'min' ELSE 'max' END, width,
        (SELECT string_agg(format($code$CASE WHEN %s THEN '1' ELSE '0' END$code$, test), ' || ') FROM unnest(compiled.conditions) test)
    );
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

-- Internal: an attribute of each of a run of tokens, as one text. Null where there is no such token.
CREATE OR REPLACE FUNCTION wording_at(sentence_id integer, first_token integer, last_token integer, attribute text)
RETURNS TABLE (value text) STABLE
BEGIN ATOMIC
    SELECT string_agg(shown, ' ') FROM (
        SELECT CASE attribute
            WHEN 'word' THEN plain_sign(w.modern) WHEN 'form' THEN w.form WHEN 'lemma' THEN plain_sign(w.lemma)
            WHEN 'tag' THEN w.pos WHEN 'dep' THEN w.dep
        END AS shown
        FROM words w
        WHERE w.sentence_id = wording_at.sentence_id AND w.position BETWEEN first_token AND last_token
        ORDER BY w.position
    ) tokens;
END;

-- How often each wording fills a query, by an attribute of its tokens: word, form, lemma, tag or dep. With `token`,
-- only by that token of each hit: 1 is the first, and -1 the last.
CREATE OR REPLACE FUNCTION search_frequencies(
    query text, attribute text DEFAULT 'word', book_ids integer[] DEFAULT NULL, scope jsonb DEFAULT NULL, token integer DEFAULT NULL
) RETURNS TABLE (value text, count bigint, percent double precision, books bigint) STABLE
BEGIN ATOMIC
    SELECT said.value, count(*), 100 * count(*) / sum(count(*)) OVER ()::float8, count(DISTINCT h.book_id)
    FROM search_hits(query, book_ids, scope) h
    CROSS JOIN CAST(h.position + CASE WHEN token > 0 THEN token - 1 ELSE h.length + token END AS integer) AS chosen
    CROSS JOIN wording_at(
        h.sentence_id, greatest(h.position, chosen), least(h.position + h.length - 1, chosen), attribute
    ) said
    GROUP BY said.value
    ORDER BY 2 DESC, said.value COLLATE "C";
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
