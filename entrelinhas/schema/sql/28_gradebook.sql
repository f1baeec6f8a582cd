-- Internal: what names are sorted by, so that Álvaro comes before Bia in any locale.
CREATE OR REPLACE FUNCTION alphabetical(name text) RETURNS text IMMUTABLE PARALLEL SAFE
RETURN regexp_replace(lower(normalize(name, NFKD)), '[\u0300-\u036f]', '', 'g');

-- Internal: each class's name, with its school and its year where the workspace has several.
CREATE OR REPLACE VIEW class_labels AS
SELECT class_id, name, school, year, concat_ws(
    ' · ', name,
    CASE WHEN (SELECT count(DISTINCT school_key) > 1 FROM class) THEN school END,
    CASE WHEN (SELECT count(DISTINCT year) > 1 FROM class) THEN year END
) AS label
FROM class;

