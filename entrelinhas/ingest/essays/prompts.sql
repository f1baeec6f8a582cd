-- name: find
SELECT min(prompt_id) FROM prompt
WHERE sha256 = %(sha256)s
    OR title_key = theme_key(%(title)s) AND texts_key = theme_key(%(text)s::text || %(supporting_text)s::text);

-- name: add
INSERT INTO prompt (sha256, title, text, supporting_text, title_key, texts_key)
VALUES (
    %(sha256)s, %(title)s, %(text)s, %(supporting_text)s,
    theme_key(%(title)s), theme_key(%(text)s::text || %(supporting_text)s::text)
)
RETURNING prompt_id;
