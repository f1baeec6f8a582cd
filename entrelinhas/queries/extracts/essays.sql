-- name: grades
SELECT essay_id, prompt_id, class_id, student_id, day, c1, c2, c3, c4, c5, total, source, annulled, verdict
FROM standings e
WHERE {selected};

-- name: wider_means
-- A theme's mean is over the whole collection. Where nothing narrower is chosen, `grades` has all of that.
SELECT prompt_id, avg(total) AS theme_mean
FROM standings
WHERE %(is_narrowed)s AND (%(collection)s::text IS NULL OR collection = %(collection)s)
    AND prompt_id = ANY(%(prompt_ids)s::integer[])
GROUP BY prompt_id;

-- name: class_names
SELECT class_id, label AS class_name FROM class_labels;

-- name: themes
SELECT prompt_id, title FROM prompts WHERE prompt_id = ANY(%(prompt_ids)s::integer[]);

-- name: flagged
SELECT essay_id, source_key, string_agg(reason, ', ') AS review_reasons
FROM essay_reviews
JOIN essays e USING (essay_id)
WHERE {selected}
GROUP BY essay_id, source_key;

-- name: authors
SELECT student_id, label AS student FROM students
WHERE NOT %(is_narrowed)s OR student_id IN (SELECT student_id FROM essays e WHERE {selected});

-- name: marked_essays
SELECT e.essay_id, e.student_id, e.student, e.class_name, s.day, s.grader, e.title, e.text, p.title AS prompt_title
FROM essays e
LEFT JOIN prompts p USING (prompt_id)
-- OFFSET 0 has it looked up for these essays alone.
CROSS JOIN LATERAL (SELECT day, grader FROM standings WHERE essay_id = e.essay_id OFFSET 0) s
WHERE e.essay_id = ANY(%(essay_ids)s::integer[]);

-- name: used_models
SELECT m.*, (SELECT count(*) FROM calibrations c WHERE c.model_id = m.model_id) AS calibrations
FROM models m
WHERE role = 'grader' AND model_id IN (TABLE shown_models)
ORDER BY model_id;

-- name: corrected
-- The latest of the chosen essays in which errors were sought. A whole network's marks would take seconds to count.
SELECT essay_id, corrected_words AS words
FROM essays e
JOIN score USING (essay_id)
WHERE is_shown AND corrected_words > 0 AND {selected}
ORDER BY essay_id DESC
LIMIT %(most_corrected)s;

-- name: errors
SELECT mark_id, essay_id, kind, suggestion IS NOT NULL AS is_mended
FROM essay_marks WHERE essay_id = ANY(%(corrected_ids)s::integer[]);

-- name: error_examples
SELECT m.mark_id, m.start_offset, m.end_offset, m.kind, m.suggestion, m.explanation, m.explanation_en, m.model_id,
    e.essay_id, e.student_id, e.text
FROM mark m
JOIN essay e USING (essay_id)
WHERE m.mark_id = ANY(%(example_ids)s::integer[]);

-- name: sheet_marks
SELECT m.mark_id, m.start_offset, m.end_offset, m.kind, m.suggestion, m.explanation, m.explanation_en, m.model_id,
    e.essay_id, e.student_id
FROM essay_marks m
JOIN essay e USING (essay_id)
WHERE essay_id = ANY(%(essay_ids)s::integer[]);

-- name: sheet_reasons
SELECT r.*, e.student_id FROM essay_reasons r JOIN essay e USING (essay_id) WHERE essay_id = ANY(%(essay_ids)s::integer[]);

-- name: sheet_comments
SELECT c.comment_id, c.start_offset, c.end_offset, c.text, c.author, e.essay_id, e.student_id
FROM essay_comments c
JOIN essay e USING (essay_id)
WHERE essay_id = ANY(%(essay_ids)s::integer[]);
