-- name: scores
WITH chosen AS MATERIALIZED (
    SELECT essay_id, class_id, assignment_id FROM essays e
    WHERE {selected} AND (%(ids)s::integer[] IS NULL OR essay_id = ANY(%(ids)s::integer[]))
        AND EXISTS (SELECT FROM score s WHERE s.essay_id = e.essay_id AND s.is_shown)
    ORDER BY essay_id
    LIMIT %(limit)s
)
SELECT s.essay_id, s.source_key, s.student, s.c1, s.c2, s.c3, s.c4, s.c5, s.total, s.total_low, s.total_high,
    s.annulled, s.review_reasons, f.total AS final_total, f.source AS final_source, s.needs_review, s.relevance,
    s.off_topic, s.perplexity, s.word_salad, s.c2_zero_probability, s.collection, s.class_name, s.prompt_title,
    s.model_id, f.annulled AS final_annulled, f.verdict, f.review_reasons AS to_review, chosen.class_id, chosen.assignment_id
FROM chosen
JOIN essay_scores s USING (essay_id)
-- OFFSET 0 has it looked up for the chosen essays alone.
CROSS JOIN LATERAL (SELECT total, source, annulled, verdict, review_reasons FROM standings WHERE essay_id = s.essay_id OFFSET 0) f
ORDER BY s.essay_id;
