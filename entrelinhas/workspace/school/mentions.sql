-- name: names
SELECT name, email FROM student WHERE student_id = %(student_id)s
UNION
SELECT name, email FROM student_alias WHERE student_id = %(student_id)s;

-- name: essays
SELECT e.essay_id
FROM essay e
JOIN essay_file f USING (essay_file_id)
LEFT JOIN student s USING (student_id)
LEFT JOIN doubt d USING (essay_id)
WHERE e.is_current AND concat_ws(
    ' and ', s.name, d.written_name, normalize(f.path), normalize(e.source_key), e.metadata, e.title, e.text,
    (SELECT string_agg(text, ' ') FROM comment c WHERE c.essay_id = e.essay_id)
) ~* %(pattern)s
ORDER BY e.essay_id;
