-- name: describe
SELECT
    count(*) FILTER (WHERE tablename = 'alembic_version') > 0 AS has_revision,
    count(*) FILTER (WHERE tablename = 'schema_history') > 0 AS has_history,
    min(tableowner) FILTER (WHERE tablename = 'alembic_version') AS owner,
    bool_and(pg_has_role(tableowner, 'MEMBER')) AS may_upgrade
FROM pg_tables
WHERE schemaname = 'entrelinhas' AND tablename IN ('alembic_version', 'schema_history');

-- name: revision
SELECT version_num FROM entrelinhas.alembic_version;

-- name: latest
SELECT digest, release, EXISTS (SELECT FROM entrelinhas.schema_history WHERE digest = %(digest)s) AS had_ours
FROM entrelinhas.schema_history
ORDER BY number DESC
LIMIT 1;

-- name: objects
SELECT objects FROM entrelinhas.schema_history ORDER BY number DESC LIMIT 1;

-- name: lock
SELECT pg_advisory_lock(hashtext('entrelinhas.migrate'));

-- name: unlock
SELECT pg_advisory_unlock(hashtext('entrelinhas.migrate'));

-- name: create
CREATE TABLE IF NOT EXISTS entrelinhas.alembic_version (
    version_num varchar(32) CONSTRAINT alembic_version_pkc PRIMARY KEY
);
CREATE TABLE entrelinhas.schema_history (
    number integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    digest text NOT NULL,
    release text NOT NULL,
    objects text[] NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now()
);
-- Every connection reads it, whatever its role.
GRANT SELECT ON entrelinhas.schema_history TO PUBLIC;

-- name: record
WITH
    earlier AS (DELETE FROM entrelinhas.alembic_version WHERE version_num <> %(revision)s),
    current AS (INSERT INTO entrelinhas.alembic_version VALUES (%(revision)s) ON CONFLICT DO NOTHING)
INSERT INTO entrelinhas.schema_history (digest, release, objects) VALUES (%(digest)s, %(release)s, %(objects)s);
