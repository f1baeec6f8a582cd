-- name: apply
UPDATE sentence s SET part = c.part, chapter = c.chapter, division = c.division
FROM (
    SELECT part, chapter, row_number() OVER book - 1 AS division,
        -- The first one reaches back to the start of the text.
        int4range(CASE WHEN row_number() OVER book > 1 THEN start_offset END, lead(start_offset) OVER book) AS offsets
    FROM corrected_chapter
    WHERE book_id = %(book_id)s
    WINDOW book AS (ORDER BY start_offset)
) c
WHERE s.book_id = %(book_id)s AND s.start_offset <@ c.offsets
    AND (s.part, s.chapter, s.division) IS DISTINCT FROM (c.part, c.chapter, c.division);
