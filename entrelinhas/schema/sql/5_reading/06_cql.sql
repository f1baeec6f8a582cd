-- Internal: a verb's tense or form in a word: past, pres, fut, part, ger or inf. Empty where it has none.
CREATE OR REPLACE FUNCTION tense_of(morph text) RETURNS text IMMUTABLE PARALLEL SAFE
RETURN CASE
    WHEN morph LIKE '%VerbForm=Part%' THEN 'part'
    WHEN morph LIKE '%VerbForm=Ger%' THEN 'ger'
    WHEN morph LIKE '%VerbForm=Inf%' THEN 'inf'
    WHEN morph LIKE '%Tense=Past%' OR morph LIKE '%Tense=Imp%' OR morph LIKE '%Tense=Pqp%' THEN 'past'
    WHEN morph LIKE '%Tense=Pres%' THEN 'pres'
    WHEN morph LIKE '%Tense=Fut%' THEN 'fut'
    ELSE ''
END;

-- Internal: the parts of speech of Universal Dependencies.
CREATE OR REPLACE FUNCTION known_tags() RETURNS text[] IMMUTABLE PARALLEL SAFE
RETURN '{ADJ,ADP,ADV,AUX,CCONJ,DET,INTJ,NOUN,NUM,PART,PRON,PROPN,PUNCT,SCONJ,SYM,VERB,X}'::text[];

-- Internal: says what is wrong with a query.
CREATE OR REPLACE FUNCTION refuse_query(VARIADIC message text[]) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    RAISE invalid_parameter_value USING MESSAGE = format(message[1], VARIADIC message[2:]);
END $$;

-- Internal: the SQL that compares an expression with a CQL value. Mere alternatives need no regular expression.
CREATE OR REPLACE FUNCTION cql_comparison(expression text, value text, ignore_case boolean) RETURNS text IMMUTABLE
RETURN CASE
    WHEN value ~ '[][\\.^$*+?{}()]' THEN
        format('%s %s %L', expression, CASE WHEN ignore_case THEN '~*' ELSE '~' END, '^(?:' || value || ')$')
    WHEN ignore_case THEN format('lower(%s) = ANY(%L::text[])', expression, regexp_split_to_array(lower(value), '\|'))
    ELSE format('%s = ANY(%L::text[])', expression, regexp_split_to_array(value, '\|'))
END;

-- Internal: the SQL for attribute="value" on the token `w`. `loose` is what the row `w` of lexeme can tell of it, and
-- `loose_head` what its head's can: null where they cannot tell.
CREATE OR REPLACE FUNCTION cql_test(
    attribute text, value text, ignore_case boolean, OUT exact text, OUT loose text, OUT loose_head text
) LANGUAGE plpgsql STABLE SET search_path FROM CURRENT AS $$
DECLARE
    relative text := substring(attribute FROM '^(head|child)_');
    own text := regexp_replace(attribute, '^(head|child)_', '');
    token text := CASE WHEN relative IS NULL THEN 'w' ELSE 'r' END;
    on_lexeme text;
BEGIN
    PERFORM '' ~ value;
    own := coalesce('{"lc": "word", "lemma_lc": "lemma", "pos": "tag", "upos": "tag", "feats": "morph", "deprel": "dep",
        "relation": "dep", "rel": "dep", "is_speech": "speech"}'::jsonb ->> own, own);
    IF own = 'tag' AND NOT EXISTS (SELECT FROM unnest(known_tags()) tag WHERE tag ~* ('^(?:' || value || ')$')) THEN
        PERFORM refuse_query('"%s" is no part of speech. Use one of %s.', value, array_to_string(known_tags(), ', '));
    ELSIF own = 'speech' AND lower(value) NOT IN ('yes', 'no', 'true', 'false', '1', '0') THEN
        PERFORM refuse_query('Write speech="yes" or speech="no", not "%s".', value);
    END IF;
    SELECT max(test) FILTER (WHERE alias = token), max(test) FILTER (WHERE alias = 'w') INTO exact, on_lexeme
    FROM unnest(ARRAY['w', 'r']) alias, LATERAL (SELECT CASE own
        WHEN 'word' THEN format('(%s OR %s)',
            cql_comparison(alias || '.modern', value, true), cql_comparison(alias || '.form', value, true))
        WHEN 'form' THEN cql_comparison(alias || '.form', value, ignore_case)
        WHEN 'lemma' THEN cql_comparison(alias || '.lemma', value, true)
        WHEN 'tag' THEN cql_comparison(alias || '.pos', value, true)
        WHEN 'tense' THEN cql_comparison(format('tense_of(%s.morph)', alias), value, true)
        WHEN 'morph' THEN format('%s.morph ~* %L', alias, '(?:^|\|)(?:' || value || ')(?:$|\|)')
    END) tested (test);
    loose := CASE WHEN relative IS NULL THEN on_lexeme END;
    loose_head := CASE WHEN relative = 'head' THEN on_lexeme END;
    IF own IN ('topic', 'group') THEN
        exact := 'SELECT o.sentence_id, o.position FROM occurrences o WHERE '
            || cql_comparison(CASE own WHEN 'topic' THEN 'o.topic' ELSE 'o.word_group' END, value, false);
        loose := CASE WHEN relative IS NULL THEN
            format('nullif(w.lexeme_id IN (SELECT lexeme_id FROM word WHERE (sentence_id, position) IN (%s)), true)', exact) END;
        exact := format('(%1$s.sentence_id, %1$s.position) IN (%2$s)', token, exact);
    END IF;
    exact := coalesce(exact, CASE own
        WHEN 'dep' THEN cql_comparison(token || '.dep', value, true)
        WHEN 'speech' THEN format('%s.is_speech = %L::boolean', token, value)
    END);
    IF exact IS NULL THEN
        PERFORM refuse_query('A token has no attribute %s. Use word, form, lemma, tag, morph, tense, dep, speech, topic or '
            'group; put head_ or child_ before one to ask it of a related token.', attribute);
    END IF;
    exact := format(CASE relative
        WHEN 'head' THEN '(SELECT %s FROM words r WHERE r.sentence_id = w.sentence_id AND r.position = w.head)'
        WHEN 'child' THEN 'EXISTS (SELECT FROM words r WHERE r.sentence_id = w.sentence_id AND r.head = w.position AND %s)'
        ELSE '(%s)'
    END, exact);
END $$;

-- Internal: the same three for all that stands between a token's brackets.
CREATE OR REPLACE FUNCTION cql_condition(written text, OUT exact text, OUT loose text, OUT loose_head text)
LANGUAGE plpgsql STABLE SET search_path FROM CURRENT AS $$
DECLARE
    part text[];
    test record;
    value text;
    sign text;
    shape text := '';
    reduced text;
BEGIN
    SELECT '', '', '' INTO exact, loose, loose_head;
    -- The parts: 1 an attribute, 2 a !, 3 = or ==, 4 the value in its quotes, 5 %c; or else 6, any other sign.
    FOR part IN SELECT regexp_matches(
        written, $re$(\w+)\s*(!?)(==?)\s*("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')\s*(%c)?|(\S)$re$, 'g'
    ) LOOP
        IF part[6] IS NULL THEN
            value := normalize(substr(part[4], 2, length(part[4]) - 2));
            IF part[3] = '==' THEN
                value := regexp_replace(replace(value, '\"', '"'), '[][\\.^$*+?{}()|]', '\\\&', 'g');
            END IF;
            test := cql_test(lower(part[1]), regexp_replace(value, '^\(\?i\)', ''), part[5] IS NOT NULL OR value LIKE '(?i)%');
            sign := CASE part[2] WHEN '!' THEN ' NOT ' ELSE '' END;
            exact := exact || sign || test.exact;
            loose := loose || sign || coalesce(test.loose, 'NULL::boolean');
            loose_head := loose_head || sign || coalesce(test.loose_head, 'NULL::boolean');
        ELSE
            sign := coalesce('{"&": " AND ", "|": " OR ", "!": " NOT ", "(": "(", ")": ")"}'::jsonb ->> part[6], '');
            SELECT exact || sign, loose || sign, loose_head || sign INTO exact, loose, loose_head;
        END IF;
        shape := shape || CASE WHEN part[6] IS NULL THEN 't' ELSE replace(part[6], 't', '?') END;
    END LOOP;
    -- A well-formed condition reduces to one test.
    WHILE shape IS DISTINCT FROM reduced LOOP
        reduced := shape;
        shape := regexp_replace(shape, '!t|\(t\)|t[&|]t', 't');
    END LOOP;
    IF shape = '' THEN
        SELECT 'true', 'true', 'true' INTO exact, loose, loose_head;
    ELSIF shape <> 't' THEN
        PERFORM refuse_query('[%s] cannot be read. Write it as [lemma="escravo" & tag!="ADJ"], with each value in quotes.', written);
    END IF;
END $$;

-- The CQL for words, wildcards and templates, such as `pobre escrav*` or `{o|a} negro VERB[past]`. CQL comes back as it is.
CREATE OR REPLACE FUNCTION as_cql(query text) RETURNS text LANGUAGE plpgsql IMMUTABLE SET search_path FROM CURRENT AS $$
DECLARE
    part text[];
    choices text;
    tokens text[] := '{}';
BEGIN
    IF query ~ $re$"|(?<!\w)\[|^\s*'$re$ THEN
        RETURN as_cql.query;
    END IF;
    -- The parts: 1 lemma:, 2 {choices}, 3 and 4 TAG[tense], 5 a word, 6 its full stop, 7 a ?, 8 a sign.
    FOR part IN SELECT regexp_matches(
        normalize(query), $re$(lemma:)?(?:\{([^{}]+)\}|([A-Z]+)\[(\w+)\]|([\w*]+(?:[-'’][\w*]+)*)(\.(?!\.))?)(\?)?|(\.+|-+|\S)$re$, 'g'
    ) LOOP
        choices := regexp_replace(translate(coalesce(part[2], part[5], part[8]), '’', ''''), '[][\\.^$+?{}()]', '\\\&', 'g');
        choices := CASE WHEN part[8] = '|' THEN '\|' ELSE replace(choices, '*', '.*') END;
        tokens := tokens || (CASE
            WHEN part[3] IS NOT NULL THEN format('[tag="%s" & tense="%s"]', part[3], part[4])
            WHEN part[5] = ANY(known_tags()) THEN format('[tag="%s"]', part[5])
            WHEN part[5] = '*' THEN '[]'
            WHEN part[1] IS NOT NULL THEN format('[lemma="%s"]', choices)
            -- The full stop may be an abbreviation's, which is one token with it.
            WHEN part[6] IS NOT NULL THEN format('("%1$s\." | "%1$s" "\.")', choices)
            WHEN part[2] LIKE '%…' THEN '[topic=".+"]'
            WHEN part[2] LIKE '% %' THEN '("' || replace(replace(choices, ' ', '" "'), '|', '" | "') || '")'
            ELSE format('"%s"', choices)
        END || coalesce(part[7], ''));
    END LOOP;
    RETURN array_to_string(tokens, ' ');
END $$;
