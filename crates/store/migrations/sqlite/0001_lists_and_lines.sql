-- Instants are milliseconds since 1970, UTC. Flags are 0 or 1. The ids of pools, people, entries and events count
-- from one within their list.

CREATE TABLE site (
    name  TEXT PRIMARY KEY,
    value BLOB NOT NULL
) STRICT;

-- Backups that the site has begun, and when each was proven to restore.
CREATE TABLE backups (
    id        INTEGER PRIMARY KEY,
    scheduled INTEGER NOT NULL,
    taken_at  INTEGER NOT NULL,
    proven_at INTEGER
) STRICT;

CREATE TABLE api_keys (
    id         INTEGER PRIMARY KEY,
    name       TEXT NOT NULL,
    hash       BLOB NOT NULL UNIQUE,
    created_at INTEGER NOT NULL
) STRICT;

CREATE TABLE lists (
    id          INTEGER PRIMARY KEY,
    slug        TEXT NOT NULL UNIQUE,
    name        TEXT NOT NULL,
    preset      TEXT NOT NULL,
    time_zone   TEXT NOT NULL,
    settings    TEXT NOT NULL,
    salt        BLOB NOT NULL,
    created_at  INTEGER NOT NULL,
    version     INTEGER NOT NULL DEFAULT 0,
    batch_id    INTEGER NOT NULL DEFAULT 0,
    entry_count INTEGER NOT NULL DEFAULT 0,
    event_count INTEGER NOT NULL DEFAULT 0,
    unsettled   INTEGER NOT NULL DEFAULT 0,
    due_at      INTEGER,
    written_at  INTEGER NOT NULL DEFAULT 0
) STRICT;

-- The rows that each recent commit touched, from which another process catches up.
CREATE TABLE batches (
    list_id  INTEGER NOT NULL,
    version  INTEGER NOT NULL,
    batch_id INTEGER NOT NULL,
    touched  TEXT NOT NULL,
    PRIMARY KEY (list_id, version)
) STRICT;

CREATE TABLE pools (
    list_id       INTEGER NOT NULL,
    id            INTEGER NOT NULL,
    parent_id     INTEGER CHECK (parent_id <> id),
    openings      INTEGER NOT NULL,
    code          TEXT NOT NULL,
    capacity      INTEGER CHECK (capacity >= 0),
    title         TEXT,
    description   TEXT,
    counts        TEXT NOT NULL,
    min_party     INTEGER,
    max_party     INTEGER,
    attributes    TEXT NOT NULL,
    starts_at     INTEGER,
    course        TEXT,
    component     TEXT,
    section       TEXT,
    instructor    TEXT,
    credits       TEXT,
    prerequisites TEXT,
    meetings      TEXT NOT NULL,
    PRIMARY KEY (list_id, id),
    UNIQUE (list_id, code)
) STRICT;

CREATE TABLE people (
    list_id          INTEGER NOT NULL,
    id               INTEGER NOT NULL,
    email_key        INTEGER,
    phone_key        INTEGER,
    has_email        INTEGER NOT NULL,
    unsubscribed     INTEGER NOT NULL,
    credited         INTEGER NOT NULL,
    link_mails_since INTEGER,
    link_mails       INTEGER NOT NULL,
    roster_id        TEXT,
    record           TEXT,
    PRIMARY KEY (list_id, id)
) STRICT, WITHOUT ROWID;

CREATE UNIQUE INDEX people_by_email ON people (list_id, email_key) WHERE email_key IS NOT NULL;
CREATE UNIQUE INDEX people_by_phone ON people (list_id, phone_key) WHERE phone_key IS NOT NULL;
CREATE UNIQUE INDEX people_by_roster_id ON people (list_id, roster_id) WHERE roster_id IS NOT NULL;

CREATE TABLE contacts (
    list_id   INTEGER NOT NULL,
    person_id INTEGER NOT NULL,
    email     TEXT,
    phone     TEXT,
    name      TEXT,
    applicant TEXT,
    PRIMARY KEY (list_id, person_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE entries (
    list_id        INTEGER NOT NULL,
    id             INTEGER NOT NULL,
    person_id      INTEGER NOT NULL,
    status         TEXT NOT NULL,
    pools          TEXT,
    wants          TEXT,
    party_size     INTEGER NOT NULL CHECK (party_size >= 1),
    tier           INTEGER NOT NULL,
    rank           INTEGER,
    place          INTEGER NOT NULL,
    priority_boost INTEGER NOT NULL,
    referral_count INTEGER NOT NULL CHECK (referral_count >= 0),
    referrer_id    INTEGER CHECK (referrer_id <> id),
    credited       INTEGER NOT NULL,
    referral_code  TEXT NOT NULL,
    nonce          INTEGER NOT NULL,
    replaces_id    INTEGER,
    entered_by     TEXT NOT NULL,
    entered_by_id  INTEGER,
    signup_time    INTEGER NOT NULL,
    joined_at      INTEGER,
    ended_at       INTEGER,
    end_reason     TEXT,
    offer_count    INTEGER NOT NULL,
    lapses         INTEGER NOT NULL,
    passes         TEXT,
    annotated      INTEGER NOT NULL,
    PRIMARY KEY (list_id, id),
    CHECK ((pools IS NULL) <> (wants IS NULL)),
    CHECK ((ended_at IS NULL) = (status = 'unconfirmed' OR status = 'waiting' OR status = 'invited' OR status = 'joined'))
) STRICT, WITHOUT ROWID;

-- Finds a person's entries, and refuses a second live one for the same pools.
CREATE UNIQUE INDEX entries_by_person ON entries (list_id, person_id, (CASE WHEN ended_at IS NULL THEN pools END));

CREATE TABLE entry_details (
    list_id      INTEGER NOT NULL,
    entry_id     INTEGER NOT NULL,
    source       TEXT,
    utm          TEXT,
    consent_at   INTEGER,
    consent_text TEXT,
    ip_hash      TEXT,
    metadata     TEXT,
    PRIMARY KEY (list_id, entry_id)
) STRICT, WITHOUT ROWID;

-- The seats held now. Past grants are in the events.
CREATE TABLE grants (
    list_id    INTEGER NOT NULL,
    entry_id   INTEGER NOT NULL,
    pool_id    INTEGER NOT NULL,
    party_size INTEGER NOT NULL CHECK (party_size >= 1),
    PRIMARY KEY (list_id, entry_id, pool_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE offers (
    list_id      INTEGER NOT NULL,
    entry_id     INTEGER NOT NULL,
    number       INTEGER NOT NULL,
    state        TEXT NOT NULL,
    pools        TEXT NOT NULL,
    channel      TEXT,
    invited_at   INTEGER NOT NULL,
    deadline     INTEGER NOT NULL,
    responded_at INTEGER,
    PRIMARY KEY (list_id, entry_id, number)
) STRICT, WITHOUT ROWID;

CREATE UNIQUE INDEX one_open_offer ON offers (list_id, entry_id) WHERE state = 'open';

CREATE TABLE events (
    list_id         INTEGER NOT NULL,
    id              INTEGER NOT NULL,
    at              INTEGER NOT NULL,
    kind            TEXT NOT NULL,
    actor           TEXT NOT NULL,
    actor_id        INTEGER,
    reason          TEXT,
    entry_id        INTEGER,
    pool_id         INTEGER,
    status          TEXT,
    position_before INTEGER,
    position_after  INTEGER,
    facts           TEXT,
    PRIMARY KEY (list_id, id)
) STRICT, WITHOUT ROWID;

CREATE INDEX events_by_entry ON events (list_id, entry_id, id);

-- Free text is kept apart from the events, so that it can be erased while they stay.
CREATE TABLE notes (
    list_id  INTEGER NOT NULL,
    event_id INTEGER NOT NULL,
    text     TEXT NOT NULL,
    PRIMARY KEY (list_id, event_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE messages (
    id          INTEGER PRIMARY KEY,
    list_id     INTEGER NOT NULL,
    entry_id    INTEGER NOT NULL,
    kind        TEXT NOT NULL,
    occasion    INTEGER NOT NULL,
    position    INTEGER,
    created_at  INTEGER NOT NULL,
    urgent      INTEGER NOT NULL,
    due_at      INTEGER NOT NULL,
    state       TEXT NOT NULL DEFAULT 'pending',
    attempts    INTEGER NOT NULL DEFAULT 0,
    finished_at INTEGER,
    last_error  TEXT
) STRICT;

CREATE INDEX messages_due ON messages (urgent, due_at) WHERE state = 'pending';
CREATE INDEX messages_failed ON messages (id) WHERE state = 'failed';

-- First outcomes, by idempotency key. Rows go in by time and out by time; only the key's index is in random order.
CREATE TABLE replies (
    id          INTEGER PRIMARY KEY,
    key         BLOB NOT NULL UNIQUE,
    fingerprint BLOB NOT NULL,
    outcome     TEXT NOT NULL,
    created_at  INTEGER NOT NULL
) STRICT;
