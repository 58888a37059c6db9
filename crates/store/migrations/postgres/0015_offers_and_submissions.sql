-- Whether the person has been told of the offer, and whether quiet hours apply to it.
ALTER TABLE offers ADD COLUMN reach TEXT NOT NULL DEFAULT 'told';
ALTER TABLE offers ADD COLUMN by_hand BIGINT NOT NULL DEFAULT 0;
UPDATE offers SET reach = 'pending' WHERE state = 'open' AND (list_id, entry_id, number) IN (
    SELECT list_id, entry_id, occasion FROM messages WHERE kind = 'offer' AND state IN ('pending', 'failed')
);
UPDATE offers SET reach = 'pending' WHERE state = 'open' AND (channel IS NULL OR announce_at IS NOT NULL);

-- The key of a contact that the person gave and is not recognised by, and a hash of a signup that awaits confirming.
ALTER TABLE people ADD COLUMN claim_key BIGINT;
ALTER TABLE people ADD COLUMN submission BIGINT;

-- What webhooks call an event. Where it is null, that is its id.
ALTER TABLE events ADD COLUMN sequence BIGINT;
ALTER TABLE lists ADD COLUMN sequence BIGINT NOT NULL DEFAULT 0;

-- The import that newcomers are waiting for, and until when unless it says that it is still running.
ALTER TABLE lists ADD COLUMN import_id BIGINT;
ALTER TABLE lists ADD COLUMN import_until BIGINT;

-- The random mark in the ids of the entries and people from these on, up to the next row's.
CREATE TABLE id_runs (
    list_id      BIGINT NOT NULL,
    first_entry  BIGINT NOT NULL,
    first_person BIGINT NOT NULL,
    mark         BIGINT NOT NULL,
    PRIMARY KEY (list_id, first_entry, first_person)
);

-- Salted hashes of what erased people could be known by in a file. Nothing ties one to an entry or to a time.
CREATE TABLE erased_keys (
    list_id BIGINT NOT NULL,
    key     BIGINT NOT NULL,
    PRIMARY KEY (list_id, key)
);

-- Salted hashes of the addresses and numbers that people had before. An erasure moves them to `erased_keys`.
CREATE TABLE former_keys (
    list_id   BIGINT NOT NULL,
    person_id BIGINT NOT NULL,
    key       BIGINT NOT NULL,
    PRIMARY KEY (list_id, person_id, key)
);

-- A reply counts only while its list exists.
ALTER TABLE replies ADD COLUMN list_id BIGINT;
UPDATE replies SET outcome = (outcome::jsonb #- '{Ok,entry,entry,group}')::text WHERE outcome LIKE '%"group":%';
