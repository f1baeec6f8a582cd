-- name: read
-- An array's elements follow a header of 20 bytes.
SELECT item_id, substr(array_send(other_ids), 21) AS other_ids, substr(array_send(closeness), 21) AS closeness
FROM neighbourhood
WHERE graph_id = %(graph_id)s;

-- name: forget
DELETE FROM neighbourhood WHERE graph_id = %(graph_id)s;
