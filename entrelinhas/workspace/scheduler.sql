-- name: is_training_wanted
SELECT EXISTS (SELECT FROM backlog WHERE stage = 'train' AND NOT is_held('train', subject_id));
