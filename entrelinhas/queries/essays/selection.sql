-- name: assignment_id
e.assignment_id = %(assignment_id)s

-- name: class_id
e.class_id = %(class_id)s

-- name: school
e.class_id = ANY(ARRAY(SELECT class_id FROM class WHERE school_key = school_key(%(school)s)))

-- name: student_id
e.student_id = %(student_id)s

-- name: collection
e.collection = %(collection)s

-- name: class_name
e.class_name = %(class_name)s

-- name: search
e.student_id = ANY(ARRAY(SELECT student_id FROM student WHERE strpos(name_key, %(search)s) > 0))

-- name: review
e.essay_id IN (SELECT essay_id FROM essay_reviews)

-- name: unnamed
e.student_id IS NULL
