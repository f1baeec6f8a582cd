-- The id of the active model of a role: tagger, book-encoder or grader.
CREATE OR REPLACE FUNCTION active_model(role text) RETURNS integer STABLE PARALLEL SAFE
RETURN (SELECT m.model_id FROM model m WHERE m.role = active_model.role AND m.state = 'active');

-- The models that this workspace has used.
CREATE OR REPLACE VIEW models AS
SELECT
    model_id,       -- The id that results refer to.
    role,           -- tagger, book-encoder or grader.
    name,           -- A hub name, a folder, or the name of a shipped or trained model.
    state,          -- active; incoming, while its results are being computed; or idle.
    fingerprint,    -- A hash of its weights, vocabulary and precision.
    base_model_id,  -- The model that it was trained from.
    settings,       -- Its precision and, for an encoder, its depth, width and default layer.
    created_at      -- When it was first used here.
FROM model
WHERE name IS NOT NULL;

-- Training jobs, queued or finished.
CREATE OR REPLACE VIEW trainings AS
SELECT
    training_id,  -- The job's id.
    kind,         -- What it trains.
    settings,     -- The options it was queued with.
    outcome,      -- Its final measurements.
    model_id,     -- The model it made.
    created_at,   -- When it was queued.
    finished_at   -- Null until it ends.
FROM training;

-- The measurements of each epoch of each training job.
CREATE OR REPLACE VIEW training_epochs AS
SELECT
    training_id,  -- The job.
    epoch,        -- Counted from 1; epoch 0 is before any training.
    metrics,      -- Losses and scores, by name.
    created_at    -- When the epoch ended.
FROM training_epoch;
