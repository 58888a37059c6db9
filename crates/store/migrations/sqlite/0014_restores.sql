-- Erasures and revocations, as lines of JSON without personal data, which are copied out of the database from here.
-- Ids are in order of commit. A line about a credential is dropped once that would have expired anyway.
CREATE TABLE journal (
    id         INTEGER PRIMARY KEY,
    line       TEXT NOT NULL,
    expires_at INTEGER
) STRICT;

CREATE INDEX journal_by_expiry ON journal (expires_at) WHERE expires_at IS NOT NULL;

-- The folders that backups have gone to, and why the journal could not be written there.
CREATE TABLE backup_folders (
    place   TEXT PRIMARY KEY,
    used_at INTEGER NOT NULL,
    error   TEXT
) STRICT;

-- By table: no id up to `last_id` may be given out, whether or not a row has it.
CREATE TABLE counters (
    name    TEXT PRIMARY KEY,
    last_id INTEGER NOT NULL
) STRICT;
