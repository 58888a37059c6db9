-- `role` holds on every list. Someone who has left keeps their row, since the record names them.
CREATE TABLE staff (
    id            INTEGER PRIMARY KEY,
    email         TEXT NOT NULL,
    name          TEXT NOT NULL,
    password_hash TEXT,
    role          TEXT,
    created_at    INTEGER NOT NULL,
    removed_at    INTEGER
) STRICT;

CREATE UNIQUE INDEX staff_by_email ON staff (lower(email)) WHERE removed_at IS NULL;

CREATE TABLE staff_roles (
    staff_id INTEGER NOT NULL,
    list_id  INTEGER NOT NULL,
    role     TEXT NOT NULL,
    PRIMARY KEY (staff_id, list_id)
) STRICT;

CREATE TABLE staff_sessions (
    hash       BLOB PRIMARY KEY,
    staff_id   INTEGER NOT NULL,
    expires_at INTEGER NOT NULL
) STRICT;

-- What staff did that changed no list's state and so is not an event, such as exporting or making a key.
CREATE TABLE actions (
    id       INTEGER PRIMARY KEY,
    at       INTEGER NOT NULL,
    actor    TEXT NOT NULL,
    actor_id INTEGER,
    list_id  INTEGER,
    what     TEXT NOT NULL
) STRICT;
