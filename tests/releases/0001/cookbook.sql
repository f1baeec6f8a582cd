SELECT class_name, count(*) AS essays, round(avg(c1)) AS c1, round(avg(c2)) AS c2, round(avg(c3)) AS c3,
    round(avg(c4)) AS c4, round(avg(c5)) AS c5, round(avg(total)) AS total
FROM final_grades
GROUP BY class_name ORDER BY total DESC;

-- recipe
SELECT essay_id, s.student, s.total, review_reasons
FROM essay_scores s JOIN final_grades f USING (essay_id)
WHERE needs_review AND f.source = 'model'
ORDER BY s.annulled IS NULL, s.total;

-- recipe
SELECT p.title, count(*) AS essays, round(avg(total)) AS mean
FROM essays JOIN prompts p USING (prompt_id) JOIN final_grades USING (essay_id)
GROUP BY p.prompt_id, p.title ORDER BY mean;

-- recipe
WITH gaps AS (
    SELECT student_id, student, written_on, total - avg(total) OVER (PARTITION BY prompt_id) AS gap
    FROM essays JOIN final_grades USING (essay_id, student)
)
SELECT student, count(*) AS essays, 30 * regr_slope(gap, written_on - date '2000-01-01') AS points_per_month
FROM gaps WHERE student_id IS NOT NULL AND written_on IS NOT NULL
GROUP BY student_id, student HAVING count(*) >= 3 ORDER BY points_per_month DESC;

-- recipe
SELECT DISTINCT ON (student, student_id) student, competence, round(avg(mark)) AS mean
FROM essays JOIN final_grades USING (essay_id, student),
    unnest(ARRAY[c1, c2, c3, c4, c5]) WITH ORDINALITY marks (mark, competence)
WHERE student_id IS NOT NULL AND mark IS NOT NULL
GROUP BY student, student_id, competence ORDER BY student, student_id, mean;

-- recipe
SELECT rule, effect, count(*) AS essays FROM essay_findings GROUP BY rule, effect ORDER BY essays DESC;

-- recipe
SELECT class_name, phrase, sum(uses) AS uses
FROM essays JOIN essay_evidence USING (essay_id),
    jsonb_to_recordset(evidence -> 'connectives') c (phrase text, uses integer)
GROUP BY class_name, phrase ORDER BY class_name, uses DESC;

-- recipe
SELECT element, avg((evidence #>> ARRAY['proposal', element] IS NULL)::integer) AS share_missing
FROM essay_evidence, unnest(ARRAY['agent', 'action', 'means', 'effect', 'detail']) element
GROUP BY element ORDER BY share_missing DESC;

-- recipe
SELECT grader, count(*) AS essays, round(avg(h.total - s.total)) AS points_above_model
FROM human_grades h JOIN essay_scores s USING (essay_id)
WHERE is_latest GROUP BY grader;

-- recipe
SELECT essay_id, grader, total, other_grader, other_total FROM grade_disagreements WHERE other_grader <> 'model';

-- recipe
-- --engine duckdb
PIVOT (
    SELECT e.class_name, e.student, p.title, total
    FROM essays e JOIN prompts p USING (prompt_id) JOIN final_grades USING (essay_id)
) ON title USING max(total) ORDER BY class_name, student;

-- recipe
-- --engine duckdb
SELECT absences, count(DISTINCT student_id) AS students, round(avg(total)) AS mean
FROM 'attendance.csv' JOIN students USING (email) JOIN essays USING (student_id) JOIN final_grades USING (essay_id)
GROUP BY absences ORDER BY absences;

-- recipe
SELECT value AS author, sum(count) AS occurrences, sum(per_10k) AS per_10k
FROM distribution('escravidao', 'author') GROUP BY value ORDER BY per_10k DESC;

-- recipe
SELECT value AS chapter, words, sum(per_10k) AS per_10k
FROM distribution('escravidao', 'chapter') WHERE words >= 100
GROUP BY value, words ORDER BY per_10k DESC LIMIT 10;

-- recipe
SELECT word_group, w.lemma, count(*) AS uses
FROM occurrences o JOIN words w ON w.sentence_id = o.sentence_id AND w.position = o.position + o.length
WHERE topic = 'escravidao' AND w.pos = 'VERB'
GROUP BY word_group, w.lemma ORDER BY uses DESC LIMIT 20;

-- recipe
SELECT word_group, w.lemma, count(*) AS uses
FROM occurrences o
JOIN words w ON w.sentence_id = o.sentence_id AND w.position IN (o.position - 1, o.position + o.length)
WHERE topic = 'escravidao' AND w.pos = 'ADJ'
GROUP BY word_group, w.lemma ORDER BY uses DESC LIMIT 20;

-- recipe
SELECT word_group, count(*) AS nouns, avg((morph LIKE '%Gender=Fem%')::integer) AS share_feminine
FROM occurrences JOIN words USING (sentence_id, position)
WHERE topic = 'escravidao' AND pos = 'NOUN' GROUP BY word_group;

-- recipe
SELECT title, chapter, text
FROM sentences JOIN books USING (book_id)
WHERE sentence_id IN (
    SELECT sentence_id FROM occurrences WHERE word_group = 'senhor'
    INTERSECT SELECT sentence_id FROM occurrences WHERE word_group = 'escravo'
) ORDER BY year, position;

-- recipe
SELECT template, support, count(DISTINCT author) AS authors
FROM patterns JOIN pattern_members USING (pattern_id) JOIN occurrences USING (occurrence_id) JOIN books USING (book_id)
WHERE size = 3 GROUP BY pattern_id, template, support ORDER BY authors DESC, support DESC LIMIT 20;

-- recipe
SELECT name, book, chapter, sentence
FROM pattern_labels JOIN pattern_members USING (pattern_id) JOIN quotations USING (occurrence_id)
WHERE name IS NOT NULL ORDER BY name, similarity DESC;

-- recipe
SELECT similarity, a.text, qa.book, b.text AS other_text, qb.book AS other_book
FROM similarities s
JOIN windows a USING (window_id) JOIN quotations qa ON qa.occurrence_id = a.occurrence_id
JOIN windows b ON b.window_id = s.other_window_id JOIN quotations qb ON qb.occurrence_id = b.occurrence_id
WHERE a.size = 5 AND qa.book < qb.book ORDER BY similarity DESC LIMIT 20;

-- recipe
SELECT feature, focus_per_10k, reference_per_10k, log_ratio, log_ratio_low, log_ratio_high
FROM keyness(
    'escravidao',
    ARRAY(SELECT book_id FROM books WHERE movement = 'Romantismo'),
    ARRAY(SELECT book_id FROM books WHERE movement <> 'Romantismo')
);
