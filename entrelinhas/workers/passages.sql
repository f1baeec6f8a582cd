-- name: index
-- The lock keeps two workers from both finding that the index is missing.
LOCK TABLE passage_vector IN SHARE ROW EXCLUSIVE MODE;
CREATE INDEX IF NOT EXISTS {name} ON passage_vector USING hnsw ((embedding::halfvec({width})) halfvec_cosine_ops)
WHERE model_id = {model_id};
