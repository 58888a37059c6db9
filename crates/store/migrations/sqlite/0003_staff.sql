-- `role` holds on every list. Someone who has left keeps their row, since the record names them.
CREATE TABLE staff (
    id            INTEGER PRIMARY KEY,
    email         TEXT NOT NULL,
    name          TEXT NOT NULL,
    password_hash TEXT,
    role          TEXT,
    -- The list whose owner was shown the account's password link, and so may know its password.
    confined_to   INTEGER,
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

CREATE INDEX actions_by_time ON actions (actor, at, id);
CREATE INDEX actions_by_list ON actions (list_id, actor, at, id);

-- Guests' events stay out of it, and so do an import's, which is on the record as one action. So does
-- `queued`, which only ever follows from the event before it.
CREATE INDEX events_by_staff ON events (list_id, actor, at, id)
    WHERE actor IN ('staff', 'key', 'command_line') AND coalesce(reason, '') <> 'imported' AND kind <> 'queued';

-- A link that is mailed has a nonce, from which the site's secret makes its token, and is due until it has gone out.
CREATE TABLE password_links (
    hash       BLOB PRIMARY KEY,
    staff_id   INTEGER NOT NULL,
    expires_at INTEGER NOT NULL,
    nonce      BLOB,
    due_at     INTEGER,
    attempts   INTEGER NOT NULL DEFAULT 0,
    last_error TEXT
) STRICT;

-- `subject` is a keyed hash of an account, a network address or a browser.
CREATE TABLE sign_in_attempts (
    subject BLOB NOT NULL,
    at      INTEGER NOT NULL
) STRICT;

CREATE INDEX sign_in_attempts_by_subject ON sign_in_attempts (subject, at);
CREATE INDEX sign_in_attempts_by_time ON sign_in_attempts (at);

-- `lists` is a JSON array of ids, or null for all. A revoked key keeps its row, since the record names it.
ALTER TABLE api_keys ADD COLUMN lists TEXT;
ALTER TABLE api_keys ADD COLUMN read_only INTEGER NOT NULL DEFAULT 0;
ALTER TABLE api_keys ADD COLUMN revoked_at INTEGER;
