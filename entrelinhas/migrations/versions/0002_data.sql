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

-- Themes that differ in case or spacing become the first of them. The keys are those of 02_school.sql.
UPDATE prompt SET
    title_key = md5(regexp_replace(lower(normalize(title, NFKD)), '[\u0300-\u036f[:space:][:punct:]“”‘’–—]', '', 'g')),
    texts_key = md5(regexp_replace(lower(normalize(text || supporting_text, NFKD)), '[\u0300-\u036f[:space:][:punct:]“”‘’–—]', '', 'g'));

UPDATE essay e SET prompt_id = p.first_id
FROM (SELECT prompt_id, min(prompt_id) OVER (PARTITION BY title_key, texts_key) AS first_id FROM prompt) p
WHERE e.prompt_id = p.prompt_id AND p.first_id < p.prompt_id;

DELETE FROM prompt WHERE prompt_id NOT IN (SELECT min(prompt_id) FROM prompt GROUP BY title_key, texts_key);

-- A class for each name, school and year.
WITH written AS (
    SELECT e.essay_id, e.class_name, e.written_on, e.created_at, (
        SELECT min(value) FROM jsonb_each_text(e.metadata) WHERE key ~* '^(nome da )?(escola|col[éÉe]gio|school|unidade escolar)$'
    ) AS school, (
        SELECT min(value)::integer FROM jsonb_each_text(e.metadata) WHERE key ~* '^(ano( letivo)?|year)$' AND value ~ '^20\d\d$'
    ) AS year
    FROM essay e
    WHERE e.class_name IS NOT NULL
),
keyed AS (
    SELECT *, coalesce(nullif(regexp_replace(
        regexp_replace(regexp_replace(regexp_replace(
            regexp_replace(lower(normalize(translate(class_name, 'º°ª', '   '), NFKD)), '[\u0300-\u036f]', '', 'g'),
            'primeir[oa]', '1'), 'segund[oa]', '2'), 'terceir[oa]', '3'),
        '(?<=\d)(o(?=\W*\w)|a(?=\W*serie))|(?<![a-z])(turma|ano|serie)(?![a-z]{2})|[\W_]', '', 'g'
    ), ''), lower(class_name)) AS name_key, regexp_replace(
        regexp_replace(lower(normalize(coalesce(school, ''), NFKD)), '[\u0300-\u036f]', '', 'g'),
        '^\W*(escola estadual|e\W*e|escola|colegio)\M(?=\W*\w)|\m(prof(a|essora?)?|d[aeo]s?)\M|[\W_]', '', 'g'
    ) AS own_school_key
    FROM written
),
-- An essay with no date is of the year of those loaded around it.
dated AS (
    SELECT essay_id, class_name, school, name_key, own_school_key, coalesce(
        year, extract(year FROM written_on), max(extract(year FROM written_on)) OVER same_month, extract(year FROM created_at)
    )::integer AS year
    FROM keyed
    WINDOW same_month AS (PARTITION BY name_key, date_trunc('month', created_at))
),
-- One that names no school is of the only school that has such a class.
placed AS (
    SELECT essay_id, class_name, school, name_key, year, CASE
        WHEN min(nullif(own_school_key, '')) OVER same_name = max(own_school_key) OVER same_name
        THEN max(own_school_key) OVER same_name ELSE own_school_key END AS school_key
    FROM dated
    WINDOW same_name AS (PARTITION BY name_key, year)
),
made AS (
    INSERT INTO class (name, school, year, name_key, school_key)
    SELECT (array_agg(class_name ORDER BY essay_id))[1], (array_agg(school ORDER BY school IS NULL, essay_id))[1], year,
        name_key, school_key
    FROM placed
    GROUP BY name_key, school_key, year
    ORDER BY min(essay_id)
    RETURNING class_id, name, name_key, school_key, year
)
UPDATE essay e SET class_id = made.class_id, class_name = made.name
FROM placed JOIN made USING (name_key, school_key, year)
WHERE e.essay_id = placed.essay_id;

INSERT INTO roster (class_id, student_id)
SELECT DISTINCT class_id, student_id FROM essay WHERE is_current AND class_id IS NOT NULL AND student_id IS NOT NULL;

-- An assignment for each theme and year, dated by its first essay.
WITH written AS (
    SELECT e.essay_id, e.prompt_id, coalesce(e.written_on, e.created_at::date) AS day,
        coalesce(c.year, extract(year FROM coalesce(e.written_on, e.created_at::date))) AS year
    FROM essay e
    LEFT JOIN class c USING (class_id)
    WHERE e.is_current AND e.prompt_id IS NOT NULL
),
dated AS (SELECT essay_id, prompt_id, min(day) OVER (PARTITION BY prompt_id, year) AS assigned_on FROM written),
made AS (
    INSERT INTO assignment (prompt_id, assigned_on)
    SELECT prompt_id, assigned_on FROM dated GROUP BY prompt_id, assigned_on ORDER BY assigned_on, prompt_id
    RETURNING assignment_id, prompt_id, assigned_on
)
UPDATE essay e SET assignment_id = made.assignment_id
FROM dated JOIN made USING (prompt_id, assigned_on)
WHERE e.essay_id = dated.essay_id;

INSERT INTO assignment_class (assignment_id, class_id)
SELECT DISTINCT assignment_id, class_id FROM essay WHERE assignment_id IS NOT NULL AND class_id IS NOT NULL;

-- Loads were not recorded, but each one numbered its essays' turns from zero.
WITH steps AS (
    SELECT e.essay_id, e.created_at, f.path, coalesce(
        e.turn <= lag(e.turn) OVER by_id OR f.collection <> lag(f.collection) OVER by_id
            OR e.created_at - lag(e.created_at) OVER by_id > interval '10 minutes', true
    ) AS is_first
    FROM essay e
    JOIN essay_file f USING (essay_file_id)
    WINDOW by_id AS (ORDER BY e.essay_id)
),
numbered AS (SELECT *, count(*) FILTER (WHERE is_first) OVER (ORDER BY essay_id) AS upload_id FROM steps),
made AS (
    INSERT INTO upload (upload_id, origin, created_at) OVERRIDING SYSTEM VALUE
    SELECT upload_id, CASE
        WHEN starts_with(path, 'sent:api/') THEN 'api' WHEN starts_with(path, 'sent:') THEN 'page'
        WHEN EXISTS (SELECT FROM source WHERE kind = 'essays' AND starts_with(path, label)) THEN 'source'
        ELSE 'command' END, created_at
    FROM numbered
    WHERE is_first
)
UPDATE essay e SET upload_id = numbered.upload_id FROM numbered WHERE e.essay_id = numbered.essay_id;

SELECT setval(pg_get_serial_sequence('upload', 'upload_id'), coalesce(max(upload_id), 0) + 1, false) FROM upload;

-- A grade that was handed on to a version with another theme goes back to review.
WITH RECURSIVE origins (human_grade_id, essay_id, depth) AS (
    SELECT h.human_grade_id, h.essay_id, 0 FROM human_grade h JOIN essay e USING (essay_id) WHERE h.created_at < e.created_at
    UNION ALL
    SELECT o.human_grade_id, e.previous_id, o.depth + 1
    FROM origins o JOIN essay e USING (essay_id) JOIN human_grade h USING (human_grade_id)
    WHERE h.created_at < e.created_at AND e.previous_id IS NOT NULL
)
UPDATE human_grade h SET earlier_theme = given.title
FROM (
    SELECT DISTINCT ON (human_grade_id) human_grade_id, p.title, p.title_key
    FROM origins JOIN essay USING (essay_id) LEFT JOIN prompt p USING (prompt_id)
    ORDER BY human_grade_id, depth DESC
) given, essay e JOIN prompt now USING (prompt_id)
WHERE given.human_grade_id = h.human_grade_id AND e.essay_id = h.essay_id AND now.title_key <> given.title_key;
