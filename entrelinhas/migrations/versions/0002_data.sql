-- Steps written by hand. They run after the changes in 0002_tables.py, with no view, function or trigger in
-- place. Name no schema: a restore runs them on temporary tables.

-- Each essay shows the active grader's score or, if it was waiting for that, its latest.
UPDATE score SET is_shown = true
WHERE (essay_id, model_id) IN (
    SELECT DISTINCT ON (essay_id) essay_id, model_id FROM score JOIN model USING (model_id)
    ORDER BY essay_id, state = 'active' DESC, score.created_at DESC
);

-- A trained grader held a copy of the shipped weights that it starts from. It now names them by their hash.
UPDATE model SET settings = settings || jsonb_build_object('files', fingerprint, 'weights', (
    SELECT encode(sha256(string_agg(data, '' ORDER BY part)), 'hex') FROM model_file f
    WHERE f.model_id = model.model_id AND path = 'model.safetensors'
))
WHERE role = 'grader' AND base_model_id IS NOT NULL;

-- Whose grades a calibration used was not recorded. Its count of essays tells, where it fits one person alone.
WITH used AS (
    SELECT c.model_id, c.collection, c.essays, h.grader, count(DISTINCT e.essay_id) AS graded
    FROM calibration c
    JOIN essay_file f ON c.collection IN ('', f.collection)
    JOIN essay e ON e.essay_file_id = f.essay_file_id AND e.is_current
    JOIN score s ON s.essay_id = e.essay_id AND s.model_id = c.model_id AND s.annulled IS NULL
    JOIN human_grade h ON h.essay_id = e.essay_id AND h.total > 0 AND h.created_at <= c.created_at
    GROUP BY c.model_id, c.collection, c.essays, ROLLUP (h.grader)
),
told AS (
    SELECT model_id, collection, min(grader) AS grader FROM used WHERE graded = essays
    GROUP BY model_id, collection
    HAVING count(*) = 1
)
UPDATE calibration c SET grader = told.grader FROM told WHERE (c.model_id, c.collection) = (told.model_id, told.collection);

-- No pairs of copies are stored yet.
INSERT INTO wording_change DEFAULT VALUES;
