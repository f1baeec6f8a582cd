-- name: quote
SELECT s.book_id, s.sentence_id, h.position, h.length, s.text, own.start, own.stop,
    filler.start AS filler_start, filler.stop AS filler_stop, b.title, b.author, b.year, s.part, s.chapter,
    t.speech_number IS NOT NULL AS is_speech,
    (SELECT speaker FROM speeches WHERE (book_id, number) = (s.book_id, t.speech_number)) AS speaker
FROM unnest(%(sentence_id)s::integer[], %(position)s::integer[], %(length)s::integer[], %(filler_position)s::integer[])
    WITH ORDINALITY h (sentence_id, position, length, filler_position, turn)
JOIN sentence s USING (sentence_id)
JOIN book b USING (book_id)
CROSS JOIN LATERAL (
    SELECT min(w.start_offset), max(w.start_offset + length(w.form)) FROM words w
    WHERE w.sentence_id = h.sentence_id AND w.position BETWEEN h.position AND h.position + h.length - 1
) own (start, stop)
CROSS JOIN LATERAL (
    SELECT min(w.start_offset), max(w.start_offset + length(w.form)) FROM words w
    WHERE w.sentence_id = h.sentence_id AND w.position = h.filler_position
) filler (start, stop)
LEFT JOIN LATERAL (
    SELECT speech_number FROM stretch
    WHERE book_id = s.book_id AND first_place <= word_place(h.sentence_id, h.position)
    ORDER BY first_place DESC
    LIMIT 1
) t ON true
ORDER BY h.turn;
