-- name: scores
SELECT essay_id, collection, source_key, prompt_title, relevance, off_topic, perplexity, word_salad, needs_review
FROM essay_scores
WHERE (%(collection)s::text IS NULL OR collection = %(collection)s)
    AND (%(ids)s::integer[] IS NULL OR essay_id = ANY(%(ids)s::integer[]))
ORDER BY essay_id
LIMIT %(limit)s;

-- name: collections
SELECT DISTINCT collection FROM essay_file ORDER BY collection;
