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

-- name: remove_terms
DELETE FROM term USING topic
WHERE topic.topic_id = term.topic_id AND topic.name = %(topic)s AND word_group = %(group)s
    AND (%(text)s::text IS NULL OR text = %(text)s);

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
