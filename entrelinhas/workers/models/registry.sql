-- name: lock
SELECT FROM workspace FOR NO KEY UPDATE;

-- name: active
SELECT model_id, role, state, coalesce(name, '') AS name, revision, coalesce(fingerprint, '') AS fingerprint, base_model_id, settings
FROM model WHERE role = %(role)s AND state = 'active';

-- name: by_id
SELECT model_id, role, state, coalesce(name, '') AS name, revision, coalesce(fingerprint, '') AS fingerprint, base_model_id, settings
FROM model WHERE model_id = %(model_id)s;

-- name: rename
-- The same weights in another folder are the same model.
UPDATE model SET name = %(name)s, revision = %(revision)s
WHERE role = %(role)s AND fingerprint = %(fingerprint)s
RETURNING model_id;

-- name: settle
UPDATE model
SET name = %(name)s, fingerprint = %(fingerprint)s, revision = %(revision)s, settings = %(settings)s,
    base_model_id = %(base_model_id)s, created_at = now()
WHERE role = %(role)s AND state = 'active' AND name IS NULL
RETURNING model_id;

-- name: insert
INSERT INTO model (role, state, name, fingerprint, revision, settings, base_model_id)
VALUES (%(role)s, 'idle', %(name)s, %(fingerprint)s, %(revision)s, %(settings)s, %(base_model_id)s)
RETURNING model_id;

-- name: retire
UPDATE model SET state = 'idle' WHERE role = %(role)s AND state = %(state)s;

-- name: set_state
UPDATE model SET state = %(state)s WHERE model_id = %(model_id)s;
