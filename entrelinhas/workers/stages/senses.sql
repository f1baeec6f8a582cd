-- name: targets
SELECT o.topic_id, o.word_group, o.occurrence_id, o.book_id, o.start_offset,
    coalesce(s.number - 1, -1) AS label, s.is_excluded, vector_bytes(i.embedding) AS embedding,
    lower(o.form) AS form, coalesce(o.use_by_rules, 'other') AS use, o.is_use_sure IS NOT FALSE AS is_use_sure,
    ARRAY(
        SELECT DISTINCT w.modern FROM words w
        WHERE w.sentence_id = o.sentence_id AND w.is_word AND w.position BETWEEN o.position - 3 AND o.position + o.length + 2
            AND w.position NOT BETWEEN o.position AND o.position + o.length - 1
    ) AS nearby,
    (SELECT asked FROM sense_count c WHERE (c.topic_id, c.word_group) = (o.topic_id, o.word_group))
FROM item i
JOIN occurrence o USING (occurrence_id)
JOIN book b USING (book_id)
LEFT JOIN sense_member m USING (topic_id, book_id, start_offset)
LEFT JOIN sense s ON s.sense_id = m.sense_id AND s.word_group = o.word_group
WHERE i.space_id = %(space_id)s AND i.size = 1
ORDER BY b.sha256 COLLATE "C", o.start_offset;

-- name: excluded
SELECT array_agg(o.occurrence_id ORDER BY o.occurrence_id)
FROM all_occurrences o JOIN spaces s USING (topic)
WHERE s.space_id = %(space_id)s AND o.is_excluded;

-- name: forget
DELETE FROM sense USING space WHERE space.space_id = %(space_id)s AND sense.topic_id = space.topic_id;

-- name: settle_uses
UPDATE occurrence o SET use = settled.use
FROM unnest(%(ids)s::integer[], %(uses)s::text[]) settled (occurrence_id, use)
WHERE o.occurrence_id = settled.occurrence_id AND o.use <> settled.use;

-- name: add_sense
INSERT INTO sense (topic_id, word_group, number, use, cues, is_excluded)
VALUES (%(topic_id)s, %(group)s, %(number)s, %(use)s, %(cues)s, %(is_excluded)s)
RETURNING sense_id;

-- name: finish
-- What is left out is left out of the topic's other spaces too.
UPDATE space
SET generation = generation + %(step)s,
    senses_generation = CASE space_id WHEN %(space_id)s THEN generation + %(step)s ELSE senses_generation END
WHERE space_id = %(space_id)s OR (%(step)s > 0 AND topic_id = (SELECT topic_id FROM space WHERE space_id = %(space_id)s));
