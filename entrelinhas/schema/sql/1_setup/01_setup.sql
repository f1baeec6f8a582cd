-- Vectors stay in the row: moved out of it, as they are by default, they make joins many times slower.
ALTER TABLE item ALTER embedding SET STORAGE PLAIN;
ALTER TABLE word_vector ALTER embedding SET STORAGE PLAIN;
ALTER TABLE passage_vector ALTER embedding SET STORAGE PLAIN;
ALTER TABLE lemma_vector ALTER embedding SET STORAGE PLAIN;
-- Weights do not compress.
ALTER TABLE model_file ALTER data SET STORAGE EXTERNAL;
ALTER TABLE training_file ALTER data SET STORAGE EXTERNAL;
-- Claims and counts slow down with the essays loaded or graded since the last vacuum, by default up to a fifth of all.
ALTER TABLE essay SET (
    autovacuum_vacuum_scale_factor = 0.02, autovacuum_vacuum_insert_scale_factor = 0.02, autovacuum_analyze_scale_factor = 0.02
);

INSERT INTO workspace DEFAULT VALUES ON CONFLICT DO NOTHING;
INSERT INTO model (role, state)
VALUES ('tagger', 'active'), ('book-encoder', 'active'), ('grader', 'active')
ON CONFLICT DO NOTHING;

-- Internal: wakes the workers that are waiting.
CREATE OR REPLACE FUNCTION announce_work() RETURNS trigger LANGUAGE plpgsql
AS 'BEGIN NOTIFY entrelinhas_work; RETURN NULL; END';

CREATE OR REPLACE TRIGGER announce_work AFTER INSERT ON book EXECUTE FUNCTION announce_work();
CREATE OR REPLACE TRIGGER announce_work AFTER INSERT ON essay EXECUTE FUNCTION announce_work();
CREATE OR REPLACE TRIGGER announce_work AFTER INSERT ON training EXECUTE FUNCTION announce_work();
CREATE OR REPLACE TRIGGER announce_work AFTER UPDATE ON workspace EXECUTE FUNCTION announce_work();
CREATE OR REPLACE TRIGGER announce_work AFTER UPDATE ON model EXECUTE FUNCTION announce_work();
