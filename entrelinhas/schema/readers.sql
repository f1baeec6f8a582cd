-- name: role
SELECT shobj_description(oid, 'pg_authid') AS comment,
    has_table_privilege(oid, 'essay', 'INSERT, UPDATE, DELETE') AS can_write
FROM pg_roles
WHERE rolname = %(name)s;

-- name: set_up
ALTER ROLE {role} LOGIN PASSWORD {password};
ALTER ROLE {role} SET search_path = {path};
COMMENT ON ROLE {role} IS {mark};

-- name: grant
GRANT USAGE ON SCHEMA entrelinhas TO {role};
GRANT SELECT ON ALL TABLES IN SCHEMA entrelinhas TO {role};
ALTER DEFAULT PRIVILEGES IN SCHEMA entrelinhas GRANT SELECT ON TABLES TO {role};
-- A source's URL may hold a password.
REVOKE SELECT ON source FROM {role};
