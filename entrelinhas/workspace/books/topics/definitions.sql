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

-- name: forget_uses
DELETE FROM excluded_use u USING topic t
WHERE t.topic_id = u.topic_id AND t.name = %(topic)s
    AND u.word_group NOT IN (SELECT word_group FROM topic_terms WHERE topic = %(topic)s);

-- name: remove_topic
DELETE FROM topic WHERE name = %(topic)s;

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

-- name: rename
UPDATE topic SET name = %(name)s WHERE name = %(topic)s;
