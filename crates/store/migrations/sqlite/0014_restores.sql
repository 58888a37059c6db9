-- Erasures and revocations, as lines of JSON without personal data, which are copied out of the database from here.
-- Ids are in order of commit. A line about a credential is dropped once that would have expired anyway.
CREATE TABLE journal (
    id         INTEGER PRIMARY KEY,
    line       TEXT NOT NULL,
    expires_at INTEGER
) STRICT;

CREATE INDEX journal_by_expiry ON journal (expires_at) WHERE expires_at IS NOT NULL;

-- The `erased_keys` of lists that were lost when the database went back in time, by the journal's mark for the list.
CREATE TABLE lost_erased_keys (
    list TEXT NOT NULL,
    key  INTEGER NOT NULL,
    PRIMARY KEY (list, key)
) STRICT, WITHOUT ROWID;

-- The folders that backups have gone to, and why the journal could not be written there.
CREATE TABLE backup_folders (
    place     TEXT PRIMARY KEY,
    used_at   INTEGER NOT NULL,
    error     TEXT,
    scheduled INTEGER NOT NULL DEFAULT 0
) STRICT;

-- By table: no id up to `last_id` may be given out, whether or not a row has it.
CREATE TABLE counters (
    name    TEXT PRIMARY KEY,
    last_id INTEGER NOT NULL
) STRICT;
