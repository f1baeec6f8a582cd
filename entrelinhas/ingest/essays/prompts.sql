-- name: add
INSERT INTO prompt (sha256, title, text, supporting_text)
SELECT %(sha256)s, %(title)s, %(text)s, %(supporting_text)s
WHERE NOT EXISTS (SELECT FROM prompt WHERE sha256 = %(sha256)s)
ON CONFLICT DO NOTHING;

-- name: find
SELECT prompt_id FROM prompt WHERE sha256 = %(sha256)s;
