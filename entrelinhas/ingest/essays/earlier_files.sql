-- name: sent_before
WITH related AS (
    SELECT essay_id FROM essay WHERE sha256 = ANY(%(hashes)s::text[])
    UNION
    SELECT essay_id FROM essay WHERE student_id = ANY(%(students)s::integer[])
    UNION
    SELECT essay_id FROM essay JOIN essay_file USING (essay_file_id)
    WHERE student_id IS NULL AND starts_with(path, %(sent)s) AND right(path, length(%(name)s)) = %(name)s
),
found AS (
    SELECT essay_file_id, f.path, e.source_key, coalesce(e.file_sha256, e.sha256) AS sha256, e.text, e.prompt_id, e.student_id
    FROM related
    JOIN essay e USING (essay_id)
    JOIN essay_file f USING (essay_file_id)
    WHERE e.is_current AND f.collection = %(collection)s AND starts_with(f.path, %(sent)s)
)
SELECT * FROM found JOIN (
    SELECT essay_file_id, count(*) AS essays FROM essay
    WHERE is_current AND essay_file_id IN (SELECT essay_file_id FROM found)
    GROUP BY essay_file_id
) sizes USING (essay_file_id)
ORDER BY essay_file_id DESC;
