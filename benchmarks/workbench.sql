-- name: is_filled
SELECT EXISTS (SELECT FROM essay_file WHERE collection = 'synthetic');

-- name: fill
-- 10,000 students in 250 classes write 10 essays each, on 40 themes. 5% are flagged, and people grade 2%.
SELECT setseed(0);
INSERT INTO essay_file (collection, path) VALUES ('synthetic', 'synthetic');
INSERT INTO prompt (sha256, title, text, supporting_text) SELECT 'synthetic ' || n, 'Tema ' || n, '', '' FROM generate_series(0, 39) n;
INSERT INTO student (name, name_key, enrolment) SELECT 'Estudante ' || n, 'estudante' || n, 'synthetic ' || n FROM generate_series(0, 9999) n;
CREATE TEMPORARY TABLE original ON COMMIT DROP AS
SELECT e.source_key, e.text, s.* FROM essays e JOIN score s USING (essay_id) WHERE e.collection = 'examples';
INSERT INTO essay (essay_file_id, source_key, prompt_id, text, sha256, student_id, class_name, written_on, is_pending, metadata)
SELECT f.essay_file_id, n, p.prompt_id, o.text, md5(n::text), s.student_id, 'Turma ' || n % 250,
    date '2026-02-02' + n / 10000 * 30, false, jsonb_build_object('original', o.essay_id)
FROM generate_series(0, 99999) n
JOIN essay_file f ON f.collection = 'synthetic'
JOIN prompt p ON p.sha256 = 'synthetic ' || (n % 250 + n / 10000) % 40
JOIN student s ON s.enrolment = 'synthetic ' || n % 10000
JOIN original o ON o.source_key = CASE WHEN n % 19 = 0 THEN 'outro-tema' ELSE 'bem-escrita' END
ORDER BY n;
INSERT INTO score
SELECT copied.*
FROM essay e
JOIN original o ON o.essay_id = (e.metadata -> 'original')::integer
JOIN score s ON s.essay_id = o.essay_id
CROSS JOIN LATERAL (
    SELECT jsonb_object_agg('c' || n, mark) || jsonb_build_object('total', sum(mark)) AS marks
    FROM (
        SELECT n, 40 * least(5, (1.9 + 2.4 * random() - 0.12 * n + e.source_key::integer / 1e5 + e.student_id % 7 * 0.15)::integer) AS mark
        FROM generate_series(1, 5) n
    ) drawn
) synthetic
CROSS JOIN jsonb_populate_record(
    s, jsonb_build_object('essay_id', e.essay_id) || CASE WHEN s.annulled IS NULL THEN marks ELSE '{}' END
) copied;
INSERT INTO human_grade (essay_id, grader, c1, c2, c3, c4, c5, total)
SELECT essay_id, 'Sintético', c2, c1, c3, c4, c4, c1 + c2 + c3 + 2 * c4 FROM essay_scores WHERE collection = 'synthetic' AND essay_id % 50 = 0;

-- name: ids
SELECT (SELECT max(essay_id) FROM essay) AS essay_id, pattern_id, occurrence_id
FROM patterns JOIN pattern_members USING (pattern_id)
WHERE size = 3
ORDER BY support DESC, occurrence_id
LIMIT 1;
