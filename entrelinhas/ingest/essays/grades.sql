-- name: add
-- In the essay's own file, a grade is new unless it is what that file last gave, so that one changed back counts.
-- A copy of the file may be an old one, and adds only grades never seen.
INSERT INTO human_grade (essay_id, grader, c1, c2, c3, c4, c5, total, is_from_file)
SELECT essay_id, grader, c1, c2, c3, c4, c5, total, true
FROM (
    SELECT (g ->> 0)::integer, g ->> 1, (g ->> 2)::integer, (g ->> 3)::integer, (g ->> 4)::integer,
        (g ->> 5)::integer, (g ->> 6)::integer, (g ->> 7)::integer, number, count(*) OVER (PARTITION BY g ->> 0, g ->> 1)
    FROM jsonb_array_elements(%(grades)s) WITH ORDINALITY listed (g, number)
) given (essay_id, grader, c1, c2, c3, c4, c5, total, number, rows)
WHERE NOT EXISTS (
    SELECT FROM (
        SELECT * FROM human_grade
        WHERE essay_id = given.essay_id AND grader = given.grader AND is_from_file
        ORDER BY human_grade_id DESC
        -- A null limit is none: copies, and files with several grades by one grader, are held against them all.
        LIMIT CASE WHEN given.rows = 1 AND (
            -- Not a condition on the file, whose index the planner prefers while it thinks that the file is empty.
            SELECT essay_file_id FROM essay WHERE essay_id = given.essay_id
        ) = %(file_id)s THEN 1 END
    ) h
    WHERE (h.c1, h.c2, h.c3, h.c4, h.c5, h.total)
        IS NOT DISTINCT FROM (given.c1, given.c2, given.c3, given.c4, given.c5, given.total)
)
ORDER BY number
RETURNING essay_id;
