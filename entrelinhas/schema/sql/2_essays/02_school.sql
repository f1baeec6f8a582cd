-- Internal: a text without its case, accents, spaces or punctuation, hashed.
CREATE OR REPLACE FUNCTION theme_key(written text) RETURNS text IMMUTABLE
RETURN md5(regexp_replace(lower(normalize(written, NFKD)), '[\u0300-\u036f[:space:][:punct:]“”‘’–—]', '', 'g'));

-- Internal: what "3A", "3º A", "3°A", "3º ano A" and "Turma terceiro A" have in common.
CREATE OR REPLACE FUNCTION class_key(name text) RETURNS text IMMUTABLE
RETURN coalesce(nullif(regexp_replace(
    regexp_replace(regexp_replace(regexp_replace(
        regexp_replace(lower(normalize(translate(name, 'º°ª', '   '), NFKD)), '[\u0300-\u036f]', '', 'g'),
        'primeir[oa]', '1'), 'segund[oa]', '2'), 'terceir[oa]', '3'),
    '(?<=\d)(o(?=\W*\w)|a(?=\W*serie))|(?<![a-z])(turma|ano|serie)(?![a-z]{2})|[\W_]', '', 'g'
), ''), lower(name));

-- Internal: what "E.E. Profª Odete Vilaça" and "Escola Estadual Professora Odete Vilaça" have in common.
CREATE OR REPLACE FUNCTION school_key(name text) RETURNS text IMMUTABLE
RETURN regexp_replace(
    regexp_replace(lower(normalize(coalesce(name, ''), NFKD)), '[\u0300-\u036f]', '', 'g'),
    '^\W*(escola estadual|e\W*e|escola|colegio)\M(?=\W*\w)|\m(prof(a|essora?)?|d[aeo]s?)\M|[\W_]', '', 'g'
);

-- The classes. One name is one class within a school and a year.
CREATE OR REPLACE VIEW classes AS
SELECT
    class_id,  -- The workspace's id.
    name,      -- As first given, or as a teacher renamed it.
    school,    -- Null where none was given.
    year       -- The school year.
FROM class;

-- Who is in each class.
CREATE OR REPLACE VIEW rosters AS
SELECT
    class_id,             -- The class.
    student_id,           -- The student.
    is_kept AS is_listed  -- True if a teacher listed them; false if only their essays put them here.
FROM roster
WHERE NOT has_left;

-- The themes that were given to classes.
CREATE OR REPLACE VIEW assignments AS
SELECT
    a.assignment_id,  -- The workspace's id.
    a.prompt_id,      -- Its theme and supporting texts.
    p.title,          -- The theme.
    a.assigned_on     -- The date that a teacher gave, or else that of its first essay.
FROM assignment a
JOIN prompt p USING (prompt_id);

-- The classes that each assignment was given to.
CREATE OR REPLACE VIEW assignment_classes AS
SELECT
    assignment_id,  -- The assignment.
    class_id        -- The class.
FROM assignment_class;

-- Each load that added essays or versions of them.
CREATE OR REPLACE VIEW uploads AS
SELECT
    upload_id,  -- The workspace's id.
    origin,     -- page, api, command or source.
    created_at  -- When it was loaded.
FROM upload;

-- The essays whose author a teacher has yet to settle.
CREATE OR REPLACE VIEW doubts AS
SELECT
    d.essay_id,       -- The essay.
    d.reason,         -- ambiguous, similar, unlisted, unnamed, unclear or conflict.
    d.written_name,   -- The name that its file gives, if any.
    d.candidate_ids   -- The students that it may be, the likeliest first.
FROM doubt d
JOIN essay e USING (essay_id)
WHERE e.is_current;
