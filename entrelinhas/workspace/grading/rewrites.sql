-- name: hold
-- Two links made at once could close a circle.
SELECT FROM pg_advisory_xact_lock(hashtext('entrelinhas.rewrites'));

-- name: descends
WITH RECURSIVE drafts (id) AS (
    SELECT %(draft_id)s::integer
    UNION
    SELECT draft_id FROM rewrite JOIN drafts ON essay_id = id
)
SELECT true FROM drafts WHERE id = %(essay_id)s;

-- name: link
INSERT INTO rewrite (essay_id, draft_id) VALUES (%(essay_id)s, %(draft_id)s)
ON CONFLICT (essay_id) DO UPDATE SET draft_id = excluded.draft_id;
