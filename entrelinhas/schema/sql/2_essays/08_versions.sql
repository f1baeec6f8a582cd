-- Internal: the theme that a grade was given under, unless it is the prompt's own but for case, spacing and punctuation.
CREATE OR REPLACE FUNCTION other_theme(given_under text, prompt_id integer) RETURNS text STABLE
RETURN (SELECT given_under FROM prompt p WHERE p.prompt_id = other_theme.prompt_id AND p.title_key <> theme_key(given_under));

-- Internal: where a passage of a text starts in its new version: at the same place, or at the only one. Otherwise null.
CREATE OR REPLACE FUNCTION place_in(new_text text, passage text, old_start integer) RETURNS integer IMMUTABLE
RETURN CASE
    WHEN substr(new_text, old_start + 1, length(passage)) = passage THEN old_start
    WHEN length(new_text) - length(replace(new_text, passage, '')) = length(passage) THEN strpos(new_text, passage) - 1
END;

-- Internal: hands what people added to these essays on to the versions that have replaced them.
CREATE OR REPLACE FUNCTION carry_grading(old_ids integer[]) RETURNS void
BEGIN ATOMIC
    -- Grades and marks hold for the same text, and for one that a teacher corrected herself.
    INSERT INTO human_grade (essay_id, grader, c1, c2, c3, c4, c5, total, off_topic, other_verdict, is_from_file, created_at, earlier_theme)
    SELECT new.essay_id, h.grader, h.c1, h.c2, h.c3, h.c4, h.c5, h.total, h.off_topic, h.other_verdict, h.is_from_file, h.created_at,
        other_theme(coalesce(h.earlier_theme, p.title), new.prompt_id)
    FROM essay old
    JOIN essay new ON new.previous_id = old.essay_id AND (new.sha256 = old.sha256 OR new.file_sha256 IS NOT NULL)
    JOIN human_grade h ON h.essay_id = old.essay_id
    LEFT JOIN prompt p ON p.prompt_id = old.prompt_id
    WHERE old.essay_id = ANY(old_ids)
    ORDER BY h.human_grade_id;

    -- A mark may be as short as a comma, so it is sought with the text on either side of it.
    INSERT INTO mark (essay_id, start_offset, end_offset, kind, suggestion, explanation, explanation_en, is_dismissal)
    SELECT new.essay_id, place, place + m.end_offset - m.start_offset, m.kind, m.suggestion, m.explanation, m.explanation_en, m.is_dismissal
    FROM essay old
    JOIN essay new ON new.previous_id = old.essay_id AND (new.text = old.text OR new.file_sha256 IS NOT NULL)
    JOIN mark m ON m.essay_id = old.essay_id AND m.model_id IS NULL
    CROSS JOIN LATERAL (SELECT least(m.start_offset, 12), m.end_offset - m.start_offset) sizes (lead, size)
    CROSS JOIN coalesce(
        place_in(new.text, substr(old.text, m.start_offset - lead + 1, lead + size + 1), m.start_offset - lead) + lead,
        place_in(new.text, substr(old.text, m.start_offset + 1, size + 12), m.start_offset)
    ) place
    WHERE old.essay_id = ANY(old_ids) AND place IS NOT NULL;

    -- A comment follows its passage. Where that is gone, or is now in doubt, it is on the whole essay.
    INSERT INTO comment (essay_id, start_offset, end_offset, text, author, created_at)
    SELECT new.essay_id, place, place + length(passage), c.text, c.author, c.created_at
    FROM essay old
    JOIN essay new ON new.previous_id = old.essay_id
    JOIN comment c ON c.essay_id = old.essay_id
    CROSS JOIN substr(old.text, c.start_offset + 1, c.end_offset - c.start_offset) passage
    CROSS JOIN place_in(new.text, passage, c.start_offset) place
    WHERE old.essay_id = ANY(old_ids)
    ORDER BY c.comment_id;

    UPDATE rewrite r SET essay_id = new.essay_id FROM essay new WHERE new.previous_id = r.essay_id AND r.essay_id = ANY(old_ids);
    UPDATE rewrite r SET draft_id = new.essay_id FROM essay new WHERE new.previous_id = r.draft_id AND r.draft_id = ANY(old_ids);
END;

-- Internal: sends the grades of an essay whose theme is changed in place back to review.
CREATE OR REPLACE FUNCTION note_theme_change() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
BEGIN
    UPDATE human_grade h SET earlier_theme = other_theme(coalesce(h.earlier_theme, p.title), NEW.prompt_id)
    FROM prompt p
    WHERE h.essay_id = NEW.essay_id AND p.prompt_id = OLD.prompt_id;
    RETURN NULL;
END $$;

CREATE OR REPLACE TRIGGER note_theme_change AFTER UPDATE OF prompt_id ON essay
FOR EACH ROW WHEN (OLD.prompt_id <> NEW.prompt_id) EXECUTE FUNCTION note_theme_change();
