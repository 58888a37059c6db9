-- Instructors, advisers, and the rules that came with them.
ALTER TABLE pools ADD COLUMN instructor_emails TEXT;
ALTER TABLE pools ADD COLUMN credit_step BIGINT;
ALTER TABLE pools ADD COLUMN repeatable BIGINT NOT NULL DEFAULT 0;
ALTER TABLE pools ADD COLUMN linked_to TEXT;

-- An instructor or adviser who is not on the roster. They have a contact and an account, and no roster id.
ALTER TABLE people ADD COLUMN is_faculty BIGINT NOT NULL DEFAULT 0;

-- Who was shown a student's record, at most once for each minute.
CREATE TABLE record_views (
    list_id   BIGINT NOT NULL,
    person_id BIGINT NOT NULL,
    minute    BIGINT NOT NULL,
    actor     TEXT NOT NULL,
    actor_id  BIGINT NOT NULL,
    PRIMARY KEY (list_id, person_id, minute, actor, actor_id)
);
