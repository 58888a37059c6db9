ALTER TABLE lists ADD COLUMN review_at INTEGER;

ALTER TABLE pools ADD COLUMN corequisites TEXT;
ALTER TABLE pools ADD COLUMN bundle TEXT;
ALTER TABLE pools ADD COLUMN restricted_to TEXT;
ALTER TABLE pools ADD COLUMN permission_required INTEGER NOT NULL DEFAULT 0;
ALTER TABLE pools ADD COLUMN reserved TEXT;
ALTER TABLE pools ADD COLUMN add_deadline INTEGER;
ALTER TABLE pools ADD COLUMN drop_deadline INTEGER;
ALTER TABLE pools ADD COLUMN cancelled INTEGER NOT NULL DEFAULT 0;

-- A student's overrides, cart and count of revoked sign-ins.
ALTER TABLE people ADD COLUMN account TEXT;

-- Credits, in hundredths, where the student chose more than the least; and the reserved blocks that seats count against.
ALTER TABLE entries ADD COLUMN credits INTEGER;
ALTER TABLE entries ADD COLUMN blocks TEXT;

-- A message is about an entry or about a person. SQLite can drop NOT NULL only by making the table again.
CREATE TABLE new_messages (
    id          INTEGER PRIMARY KEY,
    list_id     INTEGER NOT NULL,
    entry_id    INTEGER,
    kind        TEXT NOT NULL,
    occasion    INTEGER NOT NULL,
    position    INTEGER,
    created_at  INTEGER NOT NULL,
    urgent      INTEGER NOT NULL,
    due_at      INTEGER NOT NULL,
    state       TEXT NOT NULL DEFAULT 'pending',
    attempts    INTEGER NOT NULL DEFAULT 0,
    finished_at INTEGER,
    last_error  TEXT,
    person_id   INTEGER,
    CHECK ((entry_id IS NULL) <> (person_id IS NULL))
) STRICT;

INSERT INTO new_messages SELECT *, NULL FROM messages;
DROP TABLE messages;
ALTER TABLE new_messages RENAME TO messages;

CREATE INDEX messages_due ON messages (urgent, due_at) WHERE state = 'pending';
CREATE INDEX messages_failed ON messages (id) WHERE state = 'failed';
