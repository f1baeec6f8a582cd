-- The parts of a theme that a teacher wrote. Other themes have those that the grader guesses.
CREATE OR REPLACE VIEW theme_parts AS
SELECT
    t.prompt_id,                           -- The theme.
    (p.number - 1)::integer AS position,   -- From 0.
    p.words                                -- The wordings that name the part, between commas.
FROM theme t, unnest(t.parts) WITH ORDINALITY p (words, number);
