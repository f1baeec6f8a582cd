-- name: targets
SELECT o.topic_id, o.word_group, o.occurrence_id, o.book_id, o.start_offset,
    coalesce(s.number - 1, -1) AS label, s.is_excluded, vector_bytes(i.embedding) AS embedding
FROM item i
JOIN occurrence o USING (occurrence_id)
JOIN book b USING (book_id)
LEFT JOIN sense_member m USING (topic_id, book_id, start_offset)
LEFT JOIN sense s ON s.sense_id = m.sense_id AND s.word_group = o.word_group
WHERE i.space_id = %(space_id)s AND i.size = 1
ORDER BY b.sha256 COLLATE "C", o.start_offset;

-- name: count_excluded
SELECT count(*) FROM all_occurrences o JOIN spaces s USING (topic) WHERE s.space_id = %(space_id)s AND o.is_excluded;

-- name: forget
DELETE FROM sense USING space WHERE space.space_id = %(space_id)s AND sense.topic_id = space.topic_id;

-- name: add_sense
INSERT INTO sense (topic_id, word_group, number, cues, is_excluded)
VALUES (%(topic_id)s, %(group)s, %(number)s, %(cues)s, %(is_excluded)s)
RETURNING sense_id;

-- name: finish
UPDATE space SET generation = generation + %(step)s, senses_generation = generation + %(step)s
WHERE space_id = %(space_id)s;
