-- name: essays
SELECT e.essay_id, e.text, e.title, p.title AS prompt_title, p.text AS prompt_text, p.supporting_text
FROM essay e
JOIN prompt p USING (prompt_id)
WHERE e.essay_id = ANY(%(ids)s);

-- name: store
INSERT INTO score (essay_id, model_id, relevance, off_topic, perplexity, word_salad)
VALUES (%(essay_id)s, %(model_id)s, %(relevance)s, %(off_topic)s, %(perplexity)s, %(word_salad)s)
ON CONFLICT DO NOTHING;

-- name: finish
UPDATE essay SET is_pending = false WHERE essay_id = ANY(%(ids)s);
