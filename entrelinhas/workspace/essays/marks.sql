-- name: hold_essay
-- Two clicks on one mark take turns.
SELECT FROM pg_advisory_xact_lock(hashtext('entrelinhas.marks'), %(essay_id)s);

-- name: add
WITH replaced AS (
    DELETE FROM mark
    WHERE essay_id = %(essay_id)s AND model_id IS NULL AND NOT is_dismissal AND (start_offset, end_offset) = (%(start)s, %(end)s)
)
INSERT INTO mark (essay_id, start_offset, end_offset, kind, suggestion, explanation, explanation_en)
VALUES (%(essay_id)s, %(start)s, %(end)s, %(kind)s, %(suggestion)s, %(note)s, %(note)s);

-- name: essay_of
SELECT essay_id FROM mark JOIN essay USING (essay_id) WHERE mark_id = %(mark_id)s AND is_current;

-- name: dismiss
WITH own AS (DELETE FROM mark WHERE mark_id = %(mark_id)s AND model_id IS NULL AND NOT is_dismissal)
INSERT INTO mark (essay_id, start_offset, end_offset, kind, suggestion, explanation, explanation_en, is_dismissal)
SELECT essay_id, start_offset, end_offset, kind, suggestion, explanation, explanation_en, true FROM mark m
WHERE mark_id = %(mark_id)s AND model_id IS NOT NULL AND NOT EXISTS (
    SELECT FROM dismissed_marks d WHERE (d.essay_id, d.start_offset, d.end_offset) = (m.essay_id, m.start_offset, m.end_offset)
);

-- name: restore
DELETE FROM mark dismissal
USING mark m
WHERE m.mark_id = %(mark_id)s AND dismissal.essay_id = m.essay_id AND dismissal.is_dismissal
    AND spans_meet(dismissal.start_offset, dismissal.end_offset, m.start_offset, m.end_offset);
