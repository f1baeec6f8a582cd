-- name: relatives
SELECT s.essay_id, s.student_id, s.student, s.class_name, p.title AS prompt_title, s.day,
    ARRAY[s.c1, s.c2, s.c3, s.c4, s.c5, s.total] AS marks, s.source
FROM unnest(%(ids)s::bigint[]) WITH ORDINALITY asked (id, turn)
-- OFFSET 0 has the view looked up by one id, rather than computed whole.
CROSS JOIN LATERAL (SELECT * FROM standings WHERE essay_id = asked.id OFFSET 0) s
LEFT JOIN prompt p USING (prompt_id)
ORDER BY asked.turn;

-- name: draft
SELECT * FROM essay_rewrites WHERE essay_id = %(essay_id)s;

-- name: rewrites_of
SELECT r.*
FROM (
    SELECT essay_id FROM essay WHERE student_id = (SELECT student_id FROM essay WHERE essay_id = %(essay_id)s)
    UNION
    SELECT essay_id FROM rewrite WHERE draft_id = %(essay_id)s
) near
CROSS JOIN LATERAL (SELECT * FROM essay_rewrites WHERE essay_id = near.essay_id OFFSET 0) r
WHERE r.draft_id = %(essay_id)s
ORDER BY r.essay_id;

-- name: possible_drafts
SELECT essay_id FROM essay
WHERE student_id = (SELECT student_id FROM essay WHERE essay_id = %(essay_id)s) AND essay_id <> %(essay_id)s AND is_current
ORDER BY essay_id DESC
LIMIT 2 * %(most)s;

-- name: copies
SELECT other_essay_id, share FROM near_copies WHERE essay_id = %(essay_id)s ORDER BY share DESC, other_essay_id LIMIT %(most)s;

-- name: template
SELECT share, other_students, example_ids FROM essay_templates WHERE essay_id = %(essay_id)s;

-- name: rewrites
SELECT r.* FROM essays e JOIN essay_rewrites r USING (essay_id) WHERE {selected} ORDER BY essay_id;

-- name: templates
SELECT essay_id, e.student, e.class_name, t.share, t.other_students, t.example_ids
FROM essay_templates t
JOIN essays e USING (essay_id)
WHERE {selected}
ORDER BY t.share DESC, essay_id;
