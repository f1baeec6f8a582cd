-- Internal: a text with its author's e-mail, number and names blacked out. Its length, and so every offset, is kept.
CREATE OR REPLACE FUNCTION without_author(written text, author_id integer) RETURNS text
LANGUAGE plpgsql STABLE SET search_path FROM CURRENT AS $$
DECLARE
    clue record;
BEGIN
    FOR clue IN
        WITH names AS (
            SELECT email, name, enrolment FROM student WHERE student_id = author_id
            UNION ALL
            SELECT email, name, enrolment FROM student_alias WHERE student_id = author_id
        )
        SELECT whole AS text, 'gi' AS flags
        FROM names, unnest(ARRAY[email, name, enrolment]) whole
        WHERE length(whole) > 2
        UNION ALL
        -- One name alone counts only with a capital: Vitória and Luz are also common words.
        SELECT spelt, 'g'
        FROM names, string_to_table(name, ' ') part, unnest(ARRAY[initcap(part), upper(part)]) spelt
        WHERE length(part) > 2 AND lower(part) NOT IN ('dos', 'das')
    LOOP
        -- Most essays have no name in them, and a search costs far less than compiling a pattern.
        CONTINUE WHEN strpos(CASE clue.flags WHEN 'g' THEN written ELSE lower(written) END,
            CASE clue.flags WHEN 'g' THEN clue.text ELSE lower(clue.text) END) = 0;
        written := regexp_replace(
            written, '(?<!\w)' || regexp_replace(clue.text, '\W', '\\\&', 'g') || '(?!\w)',
            repeat('█', length(clue.text)), clue.flags
        );
    END LOOP;
    RETURN written;
END $$;
