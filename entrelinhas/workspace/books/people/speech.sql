-- name: books
SELECT sentence_id, book_id FROM sentence WHERE sentence_id = ANY(%(ids)s::bigint[]);

-- name: forget
DELETE FROM speech_ruling r USING sentence s
WHERE s.sentence_id = ANY(%(ids)s) AND r.book_id = s.book_id
    AND r.start_offset BETWEEN s.start_offset AND s.start_offset + length(s.text) - 1;

-- name: rule
-- Anchored at the first word, which a correction of the text follows better than a dash.
INSERT INTO speech_ruling (book_id, start_offset, is_speech, character_id)
SELECT book_id, start_offset + length(substring(text FROM '^\W*')) %% length(text), %(is_speech)s, %(character_id)s
FROM sentence
WHERE sentence_id = ANY(%(ids)s);
