-- name: build
-- The memory is taken only as the graph grows. A parallel build would claim all of it at once as shared memory,
-- of which a container has 64 MB.
SET LOCAL maintenance_work_mem = '1GB';
SET LOCAL max_parallel_maintenance_workers = 0;
CREATE INDEX {name} ON passage_vector USING hnsw ((embedding::halfvec({width})) halfvec_cosine_ops)
WHERE model_id = {model_id};
