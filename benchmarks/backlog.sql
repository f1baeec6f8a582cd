-- name: columns
SELECT attname FROM pg_attribute
WHERE attrelid = %(table)s::regclass AND attnum > 0 AND NOT attisdropped AND attidentity = '';

-- name: students
INSERT INTO student (name, name_key, enrolment)
SELECT 'Estudante Sintético ' || n, 'estudantesintetico' || n, n FROM generate_series(%(first)s::integer, %(last)s) n;

-- name: essays
-- Essay n is a copy of the graded essay 1 + n modulo their number.
INSERT INTO essay (essay_file_id, source_key, prompt_id, title, text, sha256, student_id, turn, is_pending)
SELECT o.essay_file_id, n, o.prompt_id, o.title, o.text, encode(sha256(n::text::bytea), 'hex'), s.student_id, n, %(is_pending)s
FROM generate_series(%(first)s::integer, %(last)s) n
CROSS JOIN LATERAL (SELECT * FROM essay WHERE essay_id = 1 + n %% %(originals)s OFFSET 0) o
LEFT JOIN student s ON s.enrolment = n::text;

-- name: results
INSERT INTO {table} ({columns})
SELECT {values}
FROM generate_series(%(first)s::integer, %(last)s) n
CROSS JOIN LATERAL (SELECT * FROM {table} WHERE essay_id = 1 + n %% %(originals)s OFFSET 0) o;

-- name: sizes
SELECT relname, pg_total_relation_size(oid) FROM pg_class
WHERE relnamespace = 'entrelinhas'::regnamespace AND relkind = 'r';

-- name: set_pending
UPDATE essay SET is_pending = %(is_pending)s WHERE essay_id BETWEEN %(first)s AND %(last)s;
