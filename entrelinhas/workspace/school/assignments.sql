-- name: existing
UPDATE assignment SET is_kept = true WHERE prompt_id = %(prompt_id)s AND assigned_on = coalesce(%(day)s::date, current_date)
RETURNING assignment_id;

-- name: add
INSERT INTO assignment (prompt_id, assigned_on, is_kept) VALUES (%(prompt_id)s, coalesce(%(day)s::date, current_date), true)
RETURNING assignment_id;

-- name: give
INSERT INTO assignment_class (assignment_id, class_id, is_kept)
SELECT DISTINCT %(assignment_id)s::integer, unnest(%(class_ids)s::integer[]), true
ON CONFLICT (assignment_id, class_id) DO UPDATE SET is_kept = true;

-- name: withdraw
DELETE FROM assignment_class g
WHERE assignment_id = %(assignment_id)s
    AND NOT EXISTS (SELECT FROM essay e WHERE (e.class_id, e.assignment_id) = (g.class_id, g.assignment_id));

-- name: keep_parts
-- What the teacher said that a theme asks for holds when only its texts change.
INSERT INTO theme (prompt_id, parts)
SELECT new.prompt_id, t.parts
FROM assignment a
JOIN theme t USING (prompt_id)
JOIN prompt old USING (prompt_id)
JOIN prompt new ON new.prompt_id = %(prompt_id)s AND new.title_key = old.title_key
WHERE a.assignment_id = %(assignment_id)s
ON CONFLICT DO NOTHING;

-- name: edit
UPDATE assignment
SET prompt_id = %(prompt_id)s, assigned_on = coalesce(%(day)s::date, assigned_on), is_kept = true,
    former_prompt_ids = array_remove(former_prompt_ids || prompt_id, %(prompt_id)s::integer)
WHERE assignment_id = %(assignment_id)s;

-- name: merge
WITH given AS (
    INSERT INTO assignment_class (assignment_id, class_id, is_kept)
    SELECT %(into)s, class_id, is_kept FROM assignment_class WHERE assignment_id = %(assignment_id)s
    ON CONFLICT DO NOTHING
)
UPDATE assignment a
SET former_prompt_ids = a.former_prompt_ids || gone.former_prompt_ids || gone.prompt_id, is_kept = true
FROM assignment gone
WHERE (a.assignment_id, gone.assignment_id) = (%(into)s, %(assignment_id)s);

-- name: essays
SELECT essay_id FROM essay WHERE assignment_id = %(assignment_id)s ORDER BY essay_id;

-- name: remove
DELETE FROM assignment WHERE assignment_id = %(assignment_id)s;
