-- name: store
-- One statement, so that the changes that it clears are exactly those that it has seen.
WITH seen AS (DELETE FROM wording_change), old AS (DELETE FROM copy_pair)
INSERT INTO copy_pair (essay_id, other_essay_id, share) SELECT essay_id, other_essay_id, share FROM copies_in(NULL);
