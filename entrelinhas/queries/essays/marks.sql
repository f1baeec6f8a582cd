-- name: of_essay
SELECT mark_id, start_offset, end_offset, kind, suggestion, explanation, explanation_en, model_id
FROM essay_marks WHERE essay_id = %(essay_id)s
ORDER BY end_offset, start_offset, mark_id;

-- name: dismissed_of_essay
SELECT mark_id, start_offset, end_offset, kind, suggestion, explanation, explanation_en, NULL AS model_id
FROM dismissed_marks WHERE essay_id = %(essay_id)s
ORDER BY end_offset, start_offset, mark_id;
