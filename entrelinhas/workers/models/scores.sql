-- name: unscored
SELECT e.essay_id, e.collection, e.text, e.title, p.title AS prompt_title, p.text AS prompt_text, p.supporting_text,
    (SELECT parts FROM theme WHERE prompt_id = p.prompt_id) AS theme_parts,
    -- Five students do not all write in one block.
    strpos(e.text, E'\n') = 0 AND (
        SELECT count(*) >= 5 AND NOT bool_or(strpos(text, E'\n') > 0)
        FROM (SELECT text FROM essay WHERE essay_file_id = stored.essay_file_id AND is_current ORDER BY source_key LIMIT 50) some_of_its_file
    ) AS has_lost_breaks
FROM essays e
JOIN essay stored USING (essay_id)
JOIN prompt p ON p.prompt_id = e.prompt_id
WHERE e.essay_id = ANY(%(ids)s::integer[])
    AND NOT EXISTS (SELECT FROM score s WHERE s.essay_id = e.essay_id AND s.model_id = %(model_id)s);

-- name: hold_models
-- An activation or a calibration waits for this batch, or the batch for it. Neither misses the other.
SELECT FROM workspace FOR SHARE;

-- name: store
INSERT INTO score (
    essay_id, model_id, c1, c2, c3, c4, c5, total, total_low, total_high, annulled, relevance, off_topic,
    perplexity, word_salad, c2_zero_probability, c2_low_probability, estimates, prior, margin, findings,
    evidence, is_prompt_seen, corrected_words
) VALUES (
    %(essay_id)s, %(model_id)s, %(c1)s, %(c2)s, %(c3)s, %(c4)s, %(c5)s, %(total)s, %(total_low)s,
    %(total_high)s, %(annulled)s, %(relevance)s, %(off_topic)s, %(perplexity)s, %(word_salad)s,
    %(c2_zero_probability)s, %(c2_low_probability)s, %(estimates)s, %(prior)s, %(margin)s, %(findings)s,
    %(evidence)s, %(is_prompt_seen)s, %(corrected_words)s
)
ON CONFLICT DO NOTHING;

-- name: store_phrases
INSERT INTO wording (essay_id, phrases) VALUES (%(essay_id)s, %(phrases)s::bigint[]) ON CONFLICT DO NOTHING;
