-- Internal: a query as a regular expression over its sentence's tokens, each written as a digit for each of `conditions`:
-- 1 where it holds. `anchors` says what every match must have: each is a test on lexeme, with how many tokens of
-- the match may stand before and after a token that passes it. Where the query is just one token after another,
-- `sequence` has each one's tests, as cql_condition() gives them.
CREATE OR REPLACE FUNCTION compile_query(
    query text, OUT conditions text[], OUT expression text, OUT has_gap boolean, OUT anchors jsonb, OUT sequence jsonb
) LANGUAGE plpgsql STABLE SET search_path FROM CURRENT AS $$
DECLARE
    unbounded CONSTANT bigint := 100000;
    part text[];
    token record;
    tested text;
    fewest bigint;
    most bigint;
    -- The most tokens that each open group has taken so far, and that the last element takes, if it may be repeated.
    taken bigint[] := '{0}';
    last bigint;
    is_rigid boolean := true;
    has_choice boolean := false;
    any_token text[] := '{}';
BEGIN
    IF length(query) > 4000 THEN
        PERFORM refuse_query('A query can have up to 4,000 characters.');
    END IF;
    SELECT '{}', '', false, '[]', '[]' INTO conditions, expression, has_gap, anchors, sequence;
    -- The parts: 1 what is between brackets, 2 a word in quotes, 3 to 5 {least,most}, 6 anything else.
    -- Until the number of conditions is known, <2> stands in the expression for a token that meets the second.
    FOR part IN SELECT regexp_matches(regexp_replace(as_cql(query), '(within\s*<s\s*/?>)?\s*;?\s*$', ''), $re$(?x)
        \[((?:[^]"']|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')*)\] | ((?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')(?:\s*%c)?)
        | \{\s*(\d{0,9})\s*(,?)\s*(\d{0,9})\s*\} | (</?s>|\w+|\S)$re$, 'g'
    ) LOOP
        tested := NULL;
        sequence := CASE WHEN coalesce(part[1], part[2]) IS NOT NULL THEN sequence END;
        IF coalesce(part[1], part[2]) IS NOT NULL THEN
            token := cql_condition(coalesce(part[1], 'word=' || part[2]));
            SELECT token.exact, any_token || format('(%s)', token.loose), 1 INTO tested, any_token, last;
            sequence := sequence || to_jsonb(token);
            IF cardinality(taken) = 1 THEN
                anchors := anchors || jsonb_build_object(
                    'test', token.loose, 'head_test', token.loose_head, 'before', taken[1], 'is_rigid', is_rigid, 'at', length(expression)
                );
            END IF;
            taken[cardinality(taken)] := taken[cardinality(taken)] + 1;
        ELSIF part[6] IN ('<s>', '</s>') THEN
            last := NULL;
            tested := CASE part[6] WHEN '<s>' THEN 'w.position = 0'
                ELSE 'w.position = (SELECT token_count - 1 FROM sentence WHERE sentence_id = w.sentence_id)' END;
        ELSIF last IS NOT NULL AND (part[6] IN ('?', '*', '+') OR part[3] || part[5] <> '') THEN
            fewest := coalesce(nullif(part[3], '')::bigint, (part[6] IS NOT DISTINCT FROM '+')::integer);
            most := CASE WHEN part[6] = '?' THEN 1 WHEN part[4] = '' THEN fewest ELSE nullif(part[5], '')::bigint END;
            IF greatest(fewest, most) > 100 OR most < fewest THEN
                PERFORM refuse_query('A repetition goes from its least to its most, up to 100, as in []{0,3}.');
            END IF;
            has_gap := has_gap OR (most IS DISTINCT FROM fewest AND expression LIKE format('%%<%s>', array_position(conditions, 'true')));
            IF fewest = 0 AND (anchors -> -1 ->> 'at')::integer = regexp_instr(expression, '<\d+>$') - 1 THEN
                anchors := anchors - (-1);
            END IF;
            taken[cardinality(taken)] := least(taken[cardinality(taken)] + last * (coalesce(most, unbounded) - 1), unbounded);
            SELECT expression || format('{%s,%s}', fewest, most), false, NULL INTO expression, is_rigid, last;
        ELSIF part[6] = '(' THEN
            SELECT expression || '(?:', taken || 0::bigint, false, NULL INTO expression, taken, is_rigid, last;
        ELSIF part[6] = ')' AND cardinality(taken) > 1 THEN
            SELECT expression || ')', taken[cardinality(taken)], trim_array(taken, 1) INTO expression, last, taken;
            taken[cardinality(taken)] := taken[cardinality(taken)] + last;
        ELSIF part[6] = '|' THEN
            SELECT expression || '|', has_choice OR cardinality(taken) = 1, NULL INTO expression, has_choice, last;
        ELSE
            PERFORM refuse_query('The query cannot be read at %s. A token is "word" or [attribute="value"], as in '
                '[lemma="escravo"] []{0,2} [tag="ADJ"].', coalesce(part[6], 'a repetition'));
        END IF;
        IF tested IS NOT NULL THEN
            conditions := CASE WHEN tested = ANY(conditions) THEN conditions ELSE conditions || tested END;
            expression := expression || format(
                CASE part[6] WHEN '<s>' THEN '(?=<%s>)' WHEN '</s>' THEN '(?<=<%s>)' ELSE '<%s>' END, array_position(conditions, tested)
            );
        END IF;
    END LOOP;
    FOR number IN 1..cardinality(conditions) LOOP
        expression := replace(
            expression, format('<%s>', number), format('(?:%s1%s)', repeat('.', number - 1), repeat('.', cardinality(conditions) - number))
        );
    END LOOP;
    IF cardinality(taken) > 1 THEN
        PERFORM refuse_query('The query opens a parenthesis that it does not close.');
    ELSIF cardinality(any_token) = 0 OR '' ~ expression THEN
        PERFORM refuse_query('The query must ask for at least one token, as [lemma="escravo"] does.');
    END IF;
    expression := '^(?:' || expression || ')' || CASE WHEN has_gap THEN '{1,1}?' ELSE '' END;
    SELECT jsonb_agg(jsonb_build_object('test', test, 'fewest_before', fewest_before, 'before', before, 'after', after))
    INTO anchors
    FROM (
        SELECT own.*
        FROM jsonb_to_recordset(anchors) a (test text, head_test text, before bigint, is_rigid boolean)
        CROSS JOIN LATERAL (VALUES
            (a.test, a.before * a.is_rigid::integer, a.before, CASE WHEN taken[1] < unbounded THEN taken[1] - a.before - 1 ELSE unbounded END),
            (a.head_test, -unbounded, unbounded, unbounded)
        ) own
        WHERE NOT has_choice
        UNION ALL
        SELECT array_to_string(any_token, ' OR '), 0, taken[1], taken[1] WHERE has_choice OR anchors = '[]' OR expression LIKE '%|%'
    ) found (test, fewest_before, before, after);
END $$;

-- Internal: the anchor that the fewest tokens pass, with the lexemes that do and about how many uses they have.
-- Tests that name words are tried first.
CREATE OR REPLACE FUNCTION rarest_anchor(anchors jsonb, OUT anchor jsonb, OUT lexeme_ids integer[], OUT uses bigint)
LANGUAGE plpgsql STABLE SET search_path FROM CURRENT AS $$
DECLARE
    tried record;
    passing integer[];
    passing_uses bigint;
    step integer;
BEGIN
    FOR tried IN
        SELECT value FROM jsonb_array_elements(anchors)
        ORDER BY value ->> 'test' ~ 'w\.(form|lemma|lexeme_id)' DESC, value ->> 'test' ~ 'w\.' DESC
        FETCH FIRST 1 ROW WITH TIES
    LOOP
        EXECUTE format('SELECT ARRAY(SELECT lexeme_id FROM lexeme w WHERE (%s) IS NOT FALSE)', tried.value ->> 'test') INTO passing;
        -- Of many lexemes, a sample tells enough.
        step := cardinality(passing) / 1000 + 1;
        SELECT coalesce(sum(u.uses), 0) * step INTO passing_uses
        FROM book_lexeme u
        WHERE u.lexeme_id = ANY(ARRAY(SELECT id FROM unnest(passing) id WHERE id % step = 0));
        IF uses IS NULL OR passing_uses < uses THEN
            SELECT tried.value, passing, passing_uses INTO anchor, lexeme_ids, uses;
        END IF;
        -- Reading so few costs less than weighing another anchor.
        EXIT WHEN uses < 5000;
    END LOOP;
END $$;

-- Internal: whether the row of lexeme settles a test, given the `loose` one of cql_condition().
CREATE OR REPLACE FUNCTION is_settled_by_lexeme(loose text) RETURNS boolean IMMUTABLE
RETURN loose !~ 'NULL::boolean|nullif\(';

-- Internal: the statement that finds any query's hits, by matching its expression around each use of the anchor. `uses`
-- selects those from word. The statement takes $2 the books, $3 the expression and $4 the scope's places.
CREATE OR REPLACE FUNCTION expression_statement(conditions text[], has_gap boolean, anchor jsonb, uses text) RETURNS text STABLE
RETURN format($sql$
    WITH stretches AS MATERIALIZED (
        SELECT DISTINCT s.book_id, a.sentence_id, greatest(a.position - %1$s, 0) AS first,
            least(a.position + %2$s, s.token_count - 1) AS last,
            CASE WHEN %2$s < 100000 THEN a.position - %3$s ELSE s.token_count - 1 END AS last_start
        FROM (%7$s) a
        JOIN sentence s USING (sentence_id)
        WHERE s.book_id = ANY($2)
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
    anchor -> 'before', anchor -> 'after', anchor -> 'fewest_before',
    CASE WHEN has_gap THEN 'min' ELSE 'max' END, cardinality(conditions),
    (SELECT string_agg(format($code$CASE WHEN %s THEN '1' ELSE '0' END$code$, test), ' || ') FROM unnest(conditions) test),
    uses
);

-- Internal: a quicker one for a plain sequence, with `before` tokens before its anchor: it looks up each of the others.
CREATE OR REPLACE FUNCTION sequence_statement(sequence jsonb, before integer, uses text) RETURNS text STABLE
RETURN (
    SELECT format($sql$
        SELECT a.sentence_id, a.position - %1$s, %2$s, s.book_id
        FROM (
            SELECT * FROM (%4$s OFFSET 0) a
            WHERE ($4 IS NULL OR word_place(a.sentence_id, a.position - %1$s) <@ $4) %3$s
            OFFSET 0
        ) a
        JOIN sentence s USING (sentence_id)
        WHERE s.book_id = ANY($2)
    $sql$, before, count(*), string_agg(CASE
        WHEN NOT is_settled_by_lexeme(token ->> 'loose') THEN format(' AND (SELECT %s FROM words w %s)', token ->> 'exact', at)
        WHEN turn - 1 <> before THEN format(
            ' AND ((SELECT lexeme_id FROM word w %s) IN (SELECT lexeme_id FROM lexeme w WHERE %s)) IS TRUE', at, token ->> 'loose'
        )
    END, ''), uses)
    FROM jsonb_array_elements(sequence) WITH ORDINALITY listed (token, turn)
    CROSS JOIN format('WHERE w.sentence_id = a.sentence_id AND w.position = a.position + %s', turn - 1 - before) at
);
