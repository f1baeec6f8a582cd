-- name: grades
-- Every class is read, since a theme's mean is over the whole collection.
SELECT e.essay_id, e.prompt_id, e.class_name, e.student_id, coalesce(e.written_on, e.created_at::date) AS day,
    f.c1, f.c2, f.c3, f.c4, f.c5, f.total, f.source, f.annulled
FROM essays e
LEFT JOIN final_grades f USING (essay_id)
WHERE %(collection)s::text IS NULL OR e.collection = %(collection)s;

-- name: themes
SELECT prompt_id, title FROM prompts;

-- name: flagged
SELECT s.essay_id, s.source_key, s.review_reasons, s.total_low, s.total_high
FROM essay_scores s
WHERE s.needs_review;

-- name: authors
SELECT student_id, label AS student FROM students;

-- name: marked_essays
SELECT e.essay_id, e.student_id, e.student, e.class_name, coalesce(e.written_on, e.created_at::date) AS day,
    e.title, e.text, p.title AS prompt_title
FROM essays e
LEFT JOIN prompts p USING (prompt_id)
WHERE e.essay_id = ANY(%(essay_ids)s::integer[]);

-- name: used_models
SELECT m.*, (SELECT count(*) FROM calibrations c WHERE c.model_id = m.model_id) AS calibrations
FROM models m
WHERE role = 'grader' AND state = 'active';
