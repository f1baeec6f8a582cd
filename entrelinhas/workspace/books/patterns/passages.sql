-- name: embeds_passages
SELECT embeds_passages FROM workspace;

-- name: embed_passages
UPDATE workspace SET embeds_passages = %(wanted)s;

-- name: forget_passages
TRUNCATE passage_vector;
