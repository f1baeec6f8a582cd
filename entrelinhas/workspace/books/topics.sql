-- name: revise
UPDATE workspace SET topics_revision = topics_revision + 1;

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

-- name: remove_terms
WITH words AS (
    DELETE FROM term USING topic
    WHERE topic.topic_id = term.topic_id AND topic.name = %(topic)s AND word_group = %(group)s
        AND (%(text)s::text IS NULL OR (text = %(text)s AND %(kind)s::text <> 'character'))
    RETURNING 1
),
people AS (
    DELETE FROM character_term t USING topic
    WHERE topic.topic_id = t.topic_id AND topic.name = %(topic)s AND word_group = %(group)s
        AND (%(text)s::text IS NULL OR (%(kind)s::text = 'character' AND lower(%(text)s) IN (
            t.attribute || '=' || t.value, t.character_id::text,
            (SELECT lower(c.name) FROM character c WHERE c.character_id = t.character_id)
        )))
    RETURNING 1
)
SELECT (SELECT count(*) FROM words) + (SELECT count(*) FROM people);

-- name: exclude_uses
INSERT INTO excluded_use (topic_id, word_group, use)
SELECT DISTINCT t.topic_id, m.word_group, use
FROM topic t
JOIN topic_terms m ON m.topic = t.name
CROSS JOIN unnest(%(uses)s::text[]) use
WHERE t.name = %(topic)s AND m.word_group = coalesce(%(group)s, m.word_group)
ON CONFLICT DO NOTHING
RETURNING topic_id;

-- name: include_uses
DELETE FROM excluded_use u USING topic t
WHERE t.topic_id = u.topic_id AND t.name = %(topic)s AND u.word_group = coalesce(%(group)s, u.word_group)
    AND u.use = ANY(%(uses)s::text[])
RETURNING u.topic_id;

-- name: forget_uses
DELETE FROM excluded_use u USING topic t
WHERE t.topic_id = u.topic_id AND t.name = %(topic)s
    AND u.word_group NOT IN (SELECT word_group FROM topic_terms WHERE topic = %(topic)s);

-- name: remove_topic
DELETE FROM topic WHERE name = %(topic)s;

-- name: add_spaces
INSERT INTO space (topic_id, model_id, layer, pooling)
SELECT topic_id, model_id, 'default', 'mean' FROM topic, model WHERE role = 'book-encoder' AND state <> 'idle'
ON CONFLICT DO NOTHING;

-- name: add_graphs
INSERT INTO graph (space_id, size, measure, is_default)
SELECT space_id, size, 'cosine', true FROM space, unnest(%(sizes)s::integer[]) size
WHERE layer = 'default' AND pooling = 'mean'
ON CONFLICT DO NOTHING;

-- name: add_minings
INSERT INTO mining (graph_id, is_default)
SELECT graph_id, true FROM graph WHERE is_default AND size = ANY(%(sizes)s::integer[])
ON CONFLICT DO NOTHING;

-- name: prune
WITH own AS (SELECT s.* FROM space s JOIN topic t USING (topic_id) WHERE t.name = %(topic)s),
spaces_gone AS (
    DELETE FROM space WHERE space_id IN (
        SELECT space_id FROM own JOIN model USING (model_id)
        WHERE state = 'idle' OR layer <> 'default' OR pooling <> 'mean'
    )
    RETURNING 1
),
graphs_gone AS (
    DELETE FROM graph WHERE NOT is_default AND space_id IN (SELECT space_id FROM own) RETURNING 1
),
minings_gone AS (
    DELETE FROM mining WHERE NOT is_default AND graph_id IN (SELECT graph_id FROM graph JOIN own USING (space_id))
    RETURNING 1
)
SELECT (SELECT count(*) FROM spaces_gone) AS spaces, (SELECT count(*) FROM graphs_gone) AS graphs,
    (SELECT count(*) FROM minings_gone) AS minings;
