-- name: has_more
SELECT EXISTS (SELECT FROM wording OFFSET %(most)s);
