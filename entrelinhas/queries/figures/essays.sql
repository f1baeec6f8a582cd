-- name: prompt_ids
-- needs: grades
SELECT DISTINCT prompt_id FROM grades;

-- name: chosen
-- needs: grades, wider_means
SELECT grades.*, coalesce(wider.theme_mean, own.theme_mean) AS theme_mean
FROM grades
LEFT JOIN (SELECT prompt_id, avg(total) AS theme_mean FROM grades GROUP BY prompt_id) own USING (prompt_id)
LEFT JOIN wider_means wider USING (prompt_id);

-- name: summary
-- needs: chosen, flagged
SELECT count(*) AS essays, count(total) AS graded, count(DISTINCT student_id) AS students,
    count(DISTINCT class_id) AS classes, count(DISTINCT prompt_id) AS prompts,
    avg(total) AS mean, margin(total) AS margin,
    count(*) FILTER (source = 'human') AS by_people, count(annulled) AS annulled,
    count(*) FILTER (essay_id IN (SELECT essay_id FROM flagged)) AS to_review,
    weakest_of(avg(c1), avg(c2), avg(c3), avg(c4), avg(c5)) AS weakest,
    min(day) AS first_day, max(day) AS last_day
FROM chosen;

-- name: by_competence
-- needs: chosen
-- A mark between two levels, as older scales give, counts in the nearer one.
SELECT competence[2]::integer AS competence, count(*) AS essays, avg(mark) AS mean, margin(mark) AS margin,
    count(*) FILTER (mark < 20) AS level_0, count(*) FILTER (mark BETWEEN 20 AND 59) AS level_40,
    count(*) FILTER (mark BETWEEN 60 AND 99) AS level_80, count(*) FILTER (mark BETWEEN 100 AND 139) AS level_120,
    count(*) FILTER (mark BETWEEN 140 AND 179) AS level_160, count(*) FILTER (mark >= 180) AS level_200
FROM chosen UNPIVOT (mark FOR competence IN (c1, c2, c3, c4, c5))
GROUP BY ALL
ORDER BY competence;

-- name: totals
-- needs: chosen
SELECT (round(total / 40) * 40)::integer AS total, count(*) AS essays FROM chosen WHERE chosen.total IS NOT NULL GROUP BY 1 ORDER BY 1;

-- name: grouped
-- needs: chosen
SELECT CASE WHEN grouping(class_id) = 0 THEN 'class' WHEN grouping(prompt_id) = 0 THEN 'prompt' ELSE 'student' END AS kind,
    class_id, prompt_id, student_id, count(*) AS essays,
    avg(c1) AS c1, avg(c2) AS c2, avg(c3) AS c3, avg(c4) AS c4, avg(c5) AS c5,
    avg(total) AS total, margin(total) AS margin, avg(total - theme_mean) AS above_theme,
    weakest_of(avg(c1), avg(c2), avg(c3), avg(c4), avg(c5)) AS weakest
FROM chosen
WHERE chosen.total IS NOT NULL
GROUP BY GROUPING SETS (class_id, prompt_id, student_id);

-- name: by_class
-- needs: class_names, grouped
SELECT class_name AS name, * EXCLUDE (kind, class_id, prompt_id, student_id, class_name)
FROM grouped
LEFT JOIN class_names USING (class_id)
WHERE kind = 'class'
ORDER BY name NULLS LAST;

-- name: by_prompt
-- needs: grouped, themes
SELECT title AS name, * EXCLUDE (kind, class_id, prompt_id, student_id, title)
FROM grouped
LEFT JOIN themes USING (prompt_id)
WHERE kind = 'prompt'
ORDER BY essays DESC, name, prompt_id;

-- name: by_student
-- needs: authors, grouped
SELECT student AS name, * EXCLUDE (kind, class_id, prompt_id, student)
FROM grouped
JOIN authors USING (student_id)
WHERE kind = 'student'
ORDER BY strip_accents(lower(name)), student_id;

-- name: span
-- needs: summary
SELECT CASE WHEN last_day - first_day <= 180 THEN 'week' WHEN last_day - first_day <= 1100 THEN 'month' ELSE 'year' END AS unit
FROM summary;

-- name: progress
-- needs: chosen, span
SELECT date_trunc(unit, day)::date AS period, unit, count(*) AS essays, avg(total) AS mean, margin(total) AS margin,
    avg(theme_mean) AS theme_mean, avg(total - theme_mean) AS above_theme, margin(total - theme_mean) AS above_margin
FROM chosen, span
WHERE total IS NOT NULL
GROUP BY ALL
ORDER BY period;

-- name: corrected_ids
-- needs: corrected
SELECT essay_id FROM corrected;

-- name: error_kinds
-- needs: corrected, errors
SELECT kind, count(*) AS marks, count(DISTINCT essay_id) AS essays,
    count(DISTINCT essay_id) / (SELECT count(*) FROM corrected) AS share_of_essays,
    100 * count(*) / (SELECT sum(words) FROM corrected) AS per_100_words
FROM errors
GROUP BY kind
ORDER BY marks DESC, kind;

-- name: example_ids
-- needs: errors
-- Three of each kind, from the latest essays, and from different ones as far as there are any.
SELECT mark_id
FROM (SELECT *, row_number() OVER (PARTITION BY kind, essay_id ORDER BY is_mended DESC, mark_id) AS nth FROM errors)
QUALIFY row_number() OVER (PARTITION BY kind ORDER BY nth, is_mended DESC, essay_id DESC) <= 3;

-- name: examples
-- needs: error_examples
SELECT * FROM error_examples ORDER BY essay_id DESC, start_offset;

-- name: error_rates
-- needs: authors, chosen, corrected, errors, span
SELECT student_id, student AS name, date_trunc(unit, day)::date AS period, unit, count(*) AS essays,
    sum(coalesce(marks, 0))::bigint AS marks, sum(words)::bigint AS words, 100 * sum(coalesce(marks, 0)) / sum(words) AS per_100_words
FROM corrected
JOIN chosen USING (essay_id)
JOIN authors USING (student_id)
LEFT JOIN (SELECT essay_id, count(*) AS marks FROM errors GROUP BY essay_id) USING (essay_id)
CROSS JOIN span
GROUP BY student_id, student, period, unit
ORDER BY strip_accents(lower(student)), student_id, period;

-- name: to_review
-- needs: authors, chosen, class_names, flagged, themes
SELECT c.essay_id, student, source_key, class_name, t.title AS prompt_title, total, annulled, review_reasons
FROM chosen c
JOIN flagged USING (essay_id)
LEFT JOIN authors USING (student_id)
LEFT JOIN themes t USING (prompt_id)
LEFT JOIN class_names USING (class_id)
ORDER BY annulled IS NULL, len(string_split(review_reasons, ', ')) DESC, total, c.essay_id
LIMIT 50;

-- name: essay_grades
-- needs: authors, class_names, grades, themes
SELECT essay_id, student, class_name, day, t.title AS prompt_title, c1, c2, c3, c4, c5, total, source, annulled, verdict
FROM grades
LEFT JOIN class_names USING (class_id)
LEFT JOIN authors USING (student_id)
LEFT JOIN themes t USING (prompt_id)
ORDER BY class_name, strip_accents(lower(student)), day, essay_id;

-- name: sheets
-- needs: marked_essays
-- A student's sheets stay together, under their latest class.
SELECT * FROM marked_essays
ORDER BY CASE WHEN student_id IS NULL THEN class_name ELSE arg_max(class_name, essay_id) OVER (PARTITION BY student_id) END,
    strip_accents(lower(student)), student_id, day, essay_id;

-- name: marks_on_sheets
-- needs: sheet_marks
SELECT * FROM sheet_marks ORDER BY essay_id, end_offset, start_offset, mark_id;

-- name: reasons_on_sheets
-- needs: sheet_reasons
SELECT essay_id, competence, level, reason, next_step, reason_en, next_step_en FROM sheet_reasons ORDER BY essay_id, competence;

-- name: comments_on_sheets
-- needs: marked_essays, sheet_comments
SELECT c.*, e.text[c.start_offset + 1:c.end_offset] AS passage
FROM sheet_comments c
JOIN marked_essays e USING (essay_id)
ORDER BY essay_id, start_offset NULLS FIRST, comment_id;

-- name: sources_used
-- needs: used_models
SELECT * FROM used_models;
