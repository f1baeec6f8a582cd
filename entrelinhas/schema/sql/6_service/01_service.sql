-- The people who wrote the essays.
CREATE OR REPLACE VIEW students AS
SELECT
    student_id,                                 -- The workspace's id.
    coalesce(name, email, enrolment) AS label,  -- What to call them.
    name,                                       -- As first given.
    email,                                      -- In lower case.
    enrolment                                   -- The school's number for them.
FROM student;

-- Every file that a book came in, with what was dropped from it.
CREATE OR REPLACE VIEW book_editions AS
SELECT
    book_id,     -- The book.
    source,      -- The file or URL.
    e.sha256 = b.sha256 AS is_used,  -- False for another edition of the book, which is not counted.
    original,    -- The file's text, before any cleaning.
    dropped      -- The lines left out: licences, front matter, running heads and page numbers.
FROM book_edition e
JOIN (SELECT book_id, sha256 FROM book) b USING (book_id);

-- Each scan of a source.
CREATE OR REPLACE VIEW source_runs AS
SELECT
    source_run_id AS run_id,   -- The run's id.
    source_id,                 -- The source.
    created_at AS started_at,  -- When it began.
    finished_at,               -- Null while it runs, or if it was killed.
    files,                     -- New or changed files read.
    added,                     -- New essays or books.
    updated,                   -- Changed ones.
    unchanged,                 -- Those in a changed file that were already loaded.
    removed,                   -- Those left out because they had been removed.
    problems                   -- One message for each file or row that could not be loaded.
FROM source_run;

-- The folders, patterns and URLs that serve watches.
CREATE OR REPLACE VIEW sources AS
SELECT
    source_id,                             -- The workspace's id.
    kind,                                  -- essays or books.
    label AS location,                     -- A URL is shown without its password and query.
    nullif(collection, '') AS collection,  -- Where its essays go.
    coalesce(cron, 'every ' || justify_hours(every_seconds * interval '1 second')) AS schedule,  -- When it runs.
    last.finished_at AS last_run_at,       -- When its last run ended.
    next_run_at,                           -- In the past if no serve is running.
    (SELECT count(*) FROM source_file f WHERE f.source_id = s.source_id AND problem_count > 0) AS bad_files,  -- Files with problems.
    last.problems[1] AS last_problem       -- The first problem of its last run.
FROM source s
LEFT JOIN LATERAL (
    SELECT finished_at, problems FROM source_run r
    WHERE r.source_id = s.source_id AND finished_at IS NOT NULL
    ORDER BY source_run_id DESC
    LIMIT 1
) last ON true;

-- Internal: whether any session holds the project's advisory lock of this name on this id.
CREATE OR REPLACE FUNCTION is_held(name text, id integer) RETURNS boolean VOLATILE
RETURN EXISTS (
    SELECT FROM pg_locks l JOIN pg_database d ON d.oid = l.database
    WHERE l.locktype = 'advisory' AND l.granted AND d.datname = current_database()
        AND (l.classid, l.objid, l.objsubid) = (hashtext('entrelinhas.' || name)::oid, id::oid, 2)
);

-- The workers that are running now.
CREATE OR REPLACE VIEW workers AS
SELECT
    worker_id,                 -- A new one for each connection.
    host,                      -- The machine.
    pid,                       -- The process there.
    stages,                    -- The stages that it does.
    faults,                    -- By stage, what keeps this machine from doing it.
    created_at AS started_at   -- When it connected.
FROM worker
WHERE is_held('worker', worker_id);
