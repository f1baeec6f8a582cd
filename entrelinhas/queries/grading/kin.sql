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
SELECT r.*
FROM (
    -- Only these can be rewrites, and finding them is far quicker than seeking every essay's draft.
    SELECT essay_id FROM essays e
    WHERE {selected} AND (student_id, prompt_id) IN (
        SELECT student_id, prompt_id FROM essay
        WHERE is_current AND student_id IN (SELECT student_id FROM essays e WHERE {selected})
        GROUP BY student_id, prompt_id
        HAVING count(*) > 1
    )
    UNION
    SELECT essay_id FROM rewrite JOIN essays e USING (essay_id) WHERE {selected}
    ORDER BY essay_id
) possible
CROSS JOIN LATERAL (SELECT * FROM essay_rewrites WHERE essay_id = possible.essay_id OFFSET 0) r
ORDER BY possible.essay_id
LIMIT %(limit)s;

-- name: templates
SELECT essay_id, e.student, e.class_name, t.share, t.other_students, t.example_ids
FROM essay_templates t
JOIN essays e USING (essay_id)
WHERE {selected}
ORDER BY t.share DESC, essay_id
LIMIT %(limit)s;

-- name: copy_pairs
-- While the stored pairs are stale, comparing one collection is quicker than comparing them all.
SELECT c.essay_id, a.source_key, a.student, c.other_essay_id, b.source_key AS other_source_key,
    b.student AS other_student, c.share
FROM (
    SELECT * FROM essay_copies WHERE %(collection)s::text IS NULL OR NOT EXISTS (SELECT FROM wording_change)
    UNION ALL
    SELECT essay_id, other_essay_id, share FROM copies_in(%(collection)s)
    WHERE %(collection)s::text IS NOT NULL AND EXISTS (SELECT FROM wording_change)
) c
JOIN essays a USING (essay_id)
JOIN essays b ON b.essay_id = c.other_essay_id
WHERE %(collection)s::text IS NULL OR %(collection)s IN (a.collection, b.collection)
ORDER BY c.share DESC, c.essay_id, c.other_essay_id
LIMIT %(limit)s;
