-- Whether the person has been told of the offer, and whether quiet hours apply to it.
ALTER TABLE offers ADD COLUMN reach TEXT NOT NULL DEFAULT 'told';
ALTER TABLE offers ADD COLUMN by_hand INTEGER NOT NULL DEFAULT 0;
UPDATE offers SET reach = 'pending' WHERE state = 'open' AND (list_id, entry_id, number) IN (
    SELECT list_id, entry_id, occasion FROM messages WHERE kind = 'offer' AND state IN ('pending', 'failed')
);
UPDATE offers SET reach = 'pending' WHERE state = 'open' AND (channel IS NULL OR announce_at IS NOT NULL);

-- The key of a contact that the person gave and is not recognised by, and a hash of a signup that awaits confirming.
ALTER TABLE people ADD COLUMN claim_key INTEGER;
ALTER TABLE people ADD COLUMN submission INTEGER;

-- What webhooks call an event. Where it is null, that is its id.
ALTER TABLE events ADD COLUMN sequence INTEGER;
ALTER TABLE lists ADD COLUMN sequence INTEGER NOT NULL DEFAULT 0;

-- The import that newcomers are waiting for, and until when unless it says that it is still running.
ALTER TABLE lists ADD COLUMN import_id INTEGER;
ALTER TABLE lists ADD COLUMN import_until INTEGER;

-- The random mark in the ids of the entries and people from these on, up to the next row's.
CREATE TABLE id_runs (
    list_id      INTEGER NOT NULL,
    first_entry  INTEGER NOT NULL,
    first_person INTEGER NOT NULL,
    mark         INTEGER NOT NULL,
    PRIMARY KEY (list_id, first_entry, first_person)
) STRICT, WITHOUT ROWID;

-- Salted hashes of what erased people could be known by in a file. Nothing ties one to an entry or to a time.
CREATE TABLE erased_keys (
    list_id INTEGER NOT NULL,
    key     INTEGER NOT NULL,
    PRIMARY KEY (list_id, key)
) STRICT, WITHOUT ROWID;

-- Salted hashes of the addresses and numbers that people had before. An erasure moves them to `erased_keys`.
CREATE TABLE former_keys (
    list_id   INTEGER NOT NULL,
    person_id INTEGER NOT NULL,
    key       INTEGER NOT NULL,
    PRIMARY KEY (list_id, person_id, key)
) STRICT, WITHOUT ROWID;

-- A reply counts only while its list exists.
ALTER TABLE replies ADD COLUMN list_id INTEGER;
UPDATE replies SET outcome = json_remove(outcome, '$.Ok.entry.entry.group') WHERE outcome LIKE '%"group":%';
