-- name: any_mark
SELECT EXISTS (SELECT FROM removal);

-- name: remember
INSERT INTO removal SELECT unnest(%(marks)s::text[]) ON CONFLICT DO NOTHING;

-- name: find
SELECT mark FROM removal WHERE mark = ANY(%(marks)s::text[]);

-- name: forget
DELETE FROM removal WHERE mark = ANY(%(marks)s::text[]);
