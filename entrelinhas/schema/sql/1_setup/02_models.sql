-- The id of the active model of a role: tagger, book-encoder or grader.
CREATE OR REPLACE FUNCTION active_model(role text) RETURNS integer STABLE PARALLEL SAFE
RETURN (SELECT m.model_id FROM model m WHERE m.role = active_model.role AND m.state = 'active');

-- The models that this workspace has used.
CREATE OR REPLACE VIEW models AS
SELECT
    model_id,       -- The id that results refer to.
    role,           -- tagger, book-encoder or grader.
    name,           -- A hub name, a folder, or the name of a shipped or trained model.
    state,          -- active, if new work goes to it; incoming, while an encoder's vectors are computed; or idle.
    fingerprint,    -- A hash of all that decides its results: weights, encoders, features, rules and precision.
    base_model_id,  -- The model that it was trained from.
    settings,       -- Its precision and, for an encoder, its depth, width and default layer.
    created_at      -- When it was first used here.
FROM model
WHERE name IS NOT NULL;

-- Each move of the stored grades or tags to another model.
CREATE OR REPLACE VIEW model_upgrades AS
SELECT
    upgrade_id,  -- Higher is later.
    role,        -- grader or tagger.
    model_id,    -- The model that the results moved to; null until it ends.
    outcome,     -- What moved, as counts by name.
    created_at,  -- When it was asked for.
    finished_at  -- Null while the old results are still shown.
FROM upgrade;

-- Internal: the models that made the grades and the tags that are shown.
CREATE OR REPLACE VIEW shown_models AS
SELECT
    model_id  -- The model.
FROM model m
WHERE CASE role
    WHEN 'grader' THEN (
        SELECT true FROM score s JOIN essay e USING (essay_id)
        WHERE s.model_id = m.model_id AND s.is_shown AND e.is_current
        LIMIT 1
    )
    WHEN 'tagger' THEN EXISTS (SELECT FROM book WHERE tagger_id = m.model_id)
END;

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
