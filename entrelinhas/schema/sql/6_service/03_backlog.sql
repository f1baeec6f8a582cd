-- Internal: the occurrences that lack vectors, in the spaces of the active and the incoming encoder.
CREATE OR REPLACE VIEW unembedded AS
SELECT
    s.space_id,       -- The space.
    o.occurrence_id,  -- The occurrence.
    o.sentence_id     -- Its sentence.
FROM space s
JOIN model m USING (model_id)
JOIN occurrence o USING (topic_id)
WHERE m.state <> 'idle' AND NOT EXISTS (
    SELECT FROM item i WHERE i.space_id = s.space_id AND i.size = 1 AND i.occurrence_id = o.occurrence_id
);

-- Internal: whether each essay is to be graded.
CREATE OR REPLACE VIEW essay_queue AS
SELECT
    essay_id,  -- The essay.
    turn,      -- Its place in the load that it came in.
    is_pending AND is_current AND prompt_id IS NOT NULL AS is_due  -- What essay_pending_idx lists.
FROM essay;

-- Internal: whether a row kept failing at a stage, and waits for `retry`.
CREATE OR REPLACE FUNCTION is_set_aside(stage text, id integer) RETURNS boolean STABLE PARALLEL SAFE
RETURN EXISTS (SELECT FROM failure f WHERE f.stage = is_set_aside.stage AND f.subject_id = id AND f.is_set_aside);

-- Internal: the rows that lack a result, by stage. Being derived from the data, it cannot miss a change.
CREATE OR REPLACE VIEW unfinished AS
SELECT
    'grade' AS stage,       -- The stage.
    essay_id AS subject_id  -- The row's id, in the stage's table.
-- Asking for the index's order keeps a search for any one of them from reading through the graded essays.
FROM (SELECT essay_id FROM essay_queue WHERE is_due ORDER BY turn, essay_id) ungraded
UNION ALL
SELECT 'regrade', score_request_id FROM score_request
UNION ALL
SELECT 'publish', upgrade_id FROM upgrade
WHERE role = 'grader' AND finished_at IS NULL
    AND NOT EXISTS (SELECT FROM score_request WHERE NOT is_set_aside('regrade', score_request_id))
    AND NOT EXISTS (
        SELECT FROM training WHERE finished_at IS NULL AND settings ? 'upgrade_id' AND NOT is_set_aside('train', training_id)
    )
UNION ALL
SELECT 'copies', 0 WHERE EXISTS (SELECT FROM wording_change) AND EXISTS (SELECT FROM wording)
UNION ALL
SELECT 'retag', upgrade_id FROM upgrade WHERE role = 'tagger' AND finished_at IS NULL
UNION ALL
SELECT 'tag', book_id FROM book WHERE tagger_id IS NULL
UNION ALL
SELECT 'narrate', book_id FROM book b
WHERE tagger_id IS NOT NULL AND sentence_count > 0 AND NOT EXISTS (SELECT FROM narrated_book n WHERE n.book_id = b.book_id)
UNION ALL
SELECT 'phrases', 0 WHERE NOT phrases_are_current()
UNION ALL
SELECT 'match', book_id FROM book
WHERE tagger_id IS NOT NULL AND matched_revision IS DISTINCT FROM (SELECT topics_revision FROM workspace)
UNION ALL
SELECT 'embed', sentence_id FROM unembedded GROUP BY sentence_id
UNION ALL
SELECT 'count', book_id FROM book
WHERE tagger_id IS NOT NULL AND counted_model_id IS DISTINCT FROM (SELECT active_model('book-encoder'))
    AND EXISTS (SELECT FROM model WHERE model_id = active_model('book-encoder') AND name IS NOT NULL)
UNION ALL
SELECT 'senses', space_id FROM space s JOIN spaces v USING (space_id)
WHERE v.is_default AND s.senses_generation IS DISTINCT FROM s.generation
UNION ALL
SELECT 'link', g.graph_id FROM graph g JOIN space s USING (space_id) JOIN model m USING (model_id)
WHERE m.state <> 'idle' AND g.generation IS DISTINCT FROM s.generation AND (g.is_default OR g.is_requested)
UNION ALL
SELECT 'families', m.mining_id FROM mining m JOIN graph g USING (graph_id) JOIN space s USING (space_id)
WHERE g.generation = s.generation AND m.generation IS DISTINCT FROM g.generation AND (m.is_default OR m.is_requested)
UNION ALL
SELECT 'activate', model_id FROM model WHERE role = 'book-encoder' AND state = 'incoming'
UNION ALL
SELECT 'words', sentence_id FROM sentence s
WHERE wants_word_vectors AND NOT EXISTS (
    SELECT FROM word_vector v
    WHERE v.sentence_id = s.sentence_id AND v.model_id = (SELECT active_model('book-encoder'))
)
UNION ALL
SELECT 'lemmas', r.lemma_request_id FROM lemma_request r JOIN space s USING (space_id) JOIN spaces v USING (space_id)
WHERE v.is_default AND r.generation IS DISTINCT FROM s.generation
UNION ALL
SELECT 'passages', sentence_id FROM sentence s
WHERE (SELECT embeds_passages FROM workspace) AND NOT EXISTS (
    SELECT FROM passage_vector v
    WHERE v.sentence_id = s.sentence_id AND v.model_id = (SELECT active_model('book-encoder'))
)
UNION ALL
SELECT 'index', model_id FROM model m
WHERE role = 'book-encoder' AND state = 'active' AND to_regclass('entrelinhas.passage_vector_hnsw_' || model_id) IS NULL
    AND EXISTS (SELECT FROM passage_vector v WHERE v.model_id = m.model_id)
UNION ALL
SELECT 'train', training_id FROM training WHERE finished_at IS NULL;

-- The work that workers have yet to do.
CREATE OR REPLACE VIEW backlog AS
SELECT
    u.stage,      -- The stage.
    u.subject_id  -- The row's id, in the stage's table.
FROM unfinished u
WHERE NOT EXISTS (
    SELECT FROM failure f WHERE f.stage = u.stage AND f.subject_id = u.subject_id AND f.is_set_aside
);

-- The rows that kept failing and were set aside.
CREATE OR REPLACE VIEW failures AS
SELECT
    f.stage,       -- The stage.
    f.subject_id,  -- The row's id, in the stage's table.
    f.attempts,    -- How many times it failed alone.
    f.error,       -- The last error.
    f.failed_at    -- When.
FROM failure f
WHERE f.is_set_aside AND EXISTS (SELECT FROM unfinished u WHERE u.stage = f.stage AND u.subject_id = f.subject_id);
