-- name: is_filled
SELECT EXISTS (SELECT FROM essay_file WHERE collection = 'synthetic');

-- name: essay
SELECT essay_id, student_id, class_id, assignment_id, upload_id, school
FROM essays JOIN classes USING (class_id)
WHERE collection = 'synthetic' AND source_key = '54242';

-- name: pattern
SELECT pattern_id, occurrence_id
FROM patterns JOIN pattern_members USING (pattern_id)
WHERE size = 3
ORDER BY support DESC, occurrence_id
LIMIT 1;
