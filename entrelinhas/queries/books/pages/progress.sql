-- name: is_being_read
WITH own AS MATERIALIZED (SELECT space_id FROM spaces WHERE topic = %(topic)s AND is_default)
SELECT EXISTS (SELECT FROM backlog WHERE stage IN ('tag', 'narrate', 'match'))
    OR EXISTS (SELECT FROM backlog WHERE stage = 'senses' AND subject_id IN (TABLE own))
    OR EXISTS (SELECT FROM unembedded WHERE space_id IN (TABLE own) AND NOT is_set_aside('embed', sentence_id));

-- name: revision
SELECT md5(concat_ws(
    '|',
    (SELECT topics_revision FROM workspace),
    active_model('book-encoder'),
    (SELECT array_agg((book_id, sha256, title, author, year, movement, metadata, tagger_id, matched_revision) ORDER BY book_id) FROM book),
    (SELECT count(*) FROM narrated_book),
    (SELECT array_agg(name ORDER BY topic_id) FROM topic),
    (SELECT array_agg((generation, senses_generation) ORDER BY space_id) FROM space),
    (SELECT array_agg((label_id, name) ORDER BY label_id) FROM label)
));

-- name: errors
SELECT DISTINCT error FROM failures WHERE stage = ANY(%(stages)s::text[]) ORDER BY error LIMIT 3;
