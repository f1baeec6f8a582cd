-- name: is_large
SELECT EXISTS (SELECT FROM wording OFFSET 5000);
