-- name: add_topic
WITH added AS (INSERT INTO topic (name) VALUES (%(name)s) ON CONFLICT DO NOTHING RETURNING topic_id)
SELECT topic_id FROM added UNION ALL SELECT topic_id FROM topic WHERE name = %(name)s;

-- name: group_of_term
SELECT word_group FROM term WHERE (topic_id, kind, text, pos) = (%(topic_id)s, %(kind)s, %(text)s, %(pos)s);

-- name: add_term
INSERT INTO term (topic_id, word_group, kind, text, pos, forms, following)
VALUES (%(topic_id)s, %(word_group)s, %(kind)s, %(text)s, %(pos)s, %(forms)s, %(following)s);

-- name: group_of_character
SELECT word_group FROM character_term
WHERE topic_id = %(topic_id)s
    AND (character_id, attribute, value) IS NOT DISTINCT FROM (%(character_id)s::integer, %(attribute)s::text, %(value)s::text);

-- name: add_character
-- Being settled, it keeps its id when its book is read again.
WITH settled AS (UPDATE character SET is_settled = true WHERE character_id = %(character_id)s::integer)
INSERT INTO character_term (topic_id, word_group, character_id, attribute, value)
VALUES (%(topic_id)s, %(word_group)s, %(character_id)s::integer, %(attribute)s, %(value)s);

-- name: revise
UPDATE workspace SET topics_revision = topics_revision + 1;
