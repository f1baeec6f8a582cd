-- name: summary
-- given: comparisons
SELECT count(*) AS grades, count(DISTINCT essay_id) AS essays, count(DISTINCT prompt_title) AS prompts,
    count(*) FILTER (is_prompt_seen) AS on_seen_prompts
FROM comparisons;

-- name: measures
-- given: evaluation
SELECT section, subject, measure, n, CASE WHEN isfinite(value) THEN value END AS value,
    CASE WHEN isfinite(low::double) THEN low::double END AS low, CASE WHEN isfinite(high::double) THEN high::double END AS high
FROM evaluation
ORDER BY number;

-- name: confusion
-- given: comparisons
-- A mark between two levels, as older scales give, counts in the nearer one.
WITH levels AS (SELECT unnest(range(0, 201, 40)) AS level),
pairs AS (
    SELECT competence, round(human[competence] / 40) * 40 AS human, model[competence] AS model
    FROM comparisons, range(1, 6) r (competence)
    WHERE human[competence] IS NOT NULL
)
SELECT c.competence, h.level AS human, m.level AS model, count(p.model) AS essays
FROM (SELECT DISTINCT competence FROM pairs) c
CROSS JOIN levels h
CROSS JOIN levels m
LEFT JOIN pairs p ON p.competence = c.competence AND p.human = h.level AND p.model = m.level
GROUP BY ALL
ORDER BY ALL;

-- name: perplexities
-- given: comparisons
WITH known AS (SELECT human[2] AS mark, perplexity::double AS value FROM comparisons)
SELECT mark::text AS name, count(*) AS count, avg(value) AS mean, quantile_cont(value, 0.05) AS low,
    quantile_cont(value, 0.25) AS q1, quantile_cont(value, 0.5) AS median,
    quantile_cont(value, 0.75) AS q3, quantile_cont(value, 0.95) AS high
FROM known
WHERE mark IS NOT NULL AND value IS NOT NULL
GROUP BY mark
ORDER BY mark;

-- name: training_curves
-- needs: epochs
-- Measures on one scale share a panel.
SELECT *, CASE WHEN metric LIKE '%loss' THEN 1 WHEN metric = 'mean_error' THEN 3 ELSE 2 END AS panel
FROM epochs
ORDER BY training_id, metric, epoch;

-- name: sources_used
-- needs: used_models
SELECT * FROM used_models;
