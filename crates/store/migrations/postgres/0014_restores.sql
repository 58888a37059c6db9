-- Erasures and revocations, as lines of JSON without personal data, which are copied out of the database from here.
-- Ids are in order of commit. A line about a credential is dropped once that would have expired anyway.
CREATE TABLE journal (
    id         BIGINT PRIMARY KEY,
    line       TEXT NOT NULL,
    expires_at BIGINT
);

CREATE INDEX journal_by_expiry ON journal (expires_at) WHERE expires_at IS NOT NULL;

-- The `erased_keys` of lists that were lost when the database went back in time, by the journal's mark for the list.
CREATE TABLE lost_erased_keys (
    list TEXT NOT NULL,
    key  BIGINT NOT NULL,
    PRIMARY KEY (list, key)
);

-- The folders that backups have gone to, and why the journal could not be written there.
CREATE TABLE backup_folders (
    place     TEXT PRIMARY KEY,
    used_at   BIGINT NOT NULL,
    error     TEXT,
    scheduled BIGINT NOT NULL DEFAULT 0
);

-- By table: no id up to `last_id` may be given out, whether or not a row has it.
CREATE TABLE counters (
    name    TEXT PRIMARY KEY,
    last_id BIGINT NOT NULL
);

-- These ids follow the clock, a thousand to the millisecond since 2026, so a database that goes back in time does not
-- give them out again. The sequence keeps those of one millisecond apart and in order.
CREATE SEQUENCE timed_ids;
ALTER TABLE messages ALTER COLUMN id DROP IDENTITY;
ALTER TABLE messages ALTER COLUMN id SET DEFAULT
    ((date_part('epoch', clock_timestamp()) * 1000)::bigint - 1767225600000) * 1000 + nextval('timed_ids');
ALTER TABLE webhook_deliveries ALTER COLUMN id DROP IDENTITY;
ALTER TABLE webhook_deliveries ALTER COLUMN id SET DEFAULT
    ((date_part('epoch', clock_timestamp()) * 1000)::bigint - 1767225600000) * 1000 + nextval('timed_ids');
