-- name: chapters
SELECT row_number() OVER (ORDER BY division) AS number, min(part) AS part, min(chapter) AS chapter, sum(word_count) AS words,
    first_words(array_to_string((array_agg(text ORDER BY position))[:4], ' '), 90) AS opening, min(sentence_id) AS sentence_id
FROM sentence
WHERE book_id = %(book_id)s
GROUP BY division
ORDER BY division;

-- name: starts
SELECT DISTINCT ON (division) start_offset, part, chapter FROM sentence WHERE book_id = %(book_id)s ORDER BY division, position;

-- name: sentences_with
-- A heading such as "XII" is in many sentences, so one that is just those words goes before the others.
SELECT start_offset FROM sentence
WHERE book_id = %(book_id)s AND strpos(lower(text), lower(%(words)s)) > 0
ORDER BY lower(text) = lower(%(words)s) DESC
FETCH FIRST ROW WITH TIES;

-- name: is_corrected
SELECT EXISTS (SELECT FROM corrected_chapter WHERE book_id = %(book_id)s);

-- name: text
SELECT text FROM book WHERE book_id = %(book_id)s;
