-- name: want_word_vectors
WITH marked AS (
    UPDATE sentence SET wants_word_vectors = true WHERE sentence_id = ANY(%(ids)s::bigint[]) AND NOT wants_word_vectors
)
SELECT sentence_id FROM sentence WHERE sentence_id = ANY(%(ids)s::bigint[]);
