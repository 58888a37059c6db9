-- An endpoint follows its list's events, and has a delivery for each that it wants up to `last_event`. Its signing
-- secret is derived from `nonce` and the site's secret. One that is removed keeps its row, so no id is used twice.
CREATE TABLE webhooks (
    id                INTEGER PRIMARY KEY,
    list_id           INTEGER NOT NULL,
    url               TEXT NOT NULL,
    event_kinds       TEXT NOT NULL,
    include_sensitive INTEGER NOT NULL,
    state             TEXT NOT NULL,
    nonce             INTEGER NOT NULL,
    old_nonce         INTEGER,
    old_nonce_until   INTEGER,
    created_at        INTEGER NOT NULL,
    last_event        INTEGER NOT NULL,
    failed_rounds     INTEGER NOT NULL DEFAULT 0,
    resting_until     INTEGER NOT NULL DEFAULT 0,
    leased_until      INTEGER NOT NULL DEFAULT 0,
    removed_at        INTEGER
) STRICT;

-- Ids and outcomes only: neither what was sent nor what came back. A test has no event.
CREATE TABLE webhook_deliveries (
    id          INTEGER PRIMARY KEY,
    webhook_id  INTEGER NOT NULL,
    event_id    INTEGER,
    kind        TEXT,
    entry_id    INTEGER,
    created_at  INTEGER NOT NULL,
    due_at      INTEGER NOT NULL,
    state       TEXT NOT NULL DEFAULT 'pending',
    attempts    INTEGER NOT NULL DEFAULT 0,
    tried_at    INTEGER,
    last_status INTEGER,
    last_error  TEXT
) STRICT;

CREATE INDEX webhook_deliveries_by_state ON webhook_deliveries (webhook_id, state, id);
CREATE INDEX webhook_deliveries_due ON webhook_deliveries (webhook_id, due_at) WHERE state = 'pending';

-- The kinds of message whose words a list has changed.
CREATE TABLE templates (
    list_id INTEGER NOT NULL,
    kind    TEXT NOT NULL,
    subject TEXT NOT NULL,
    heading TEXT NOT NULL,
    body    TEXT NOT NULL,
    PRIMARY KEY (list_id, kind)
) STRICT;

-- A signup's message goes at the end of the first two, which keeps them cheap.
CREATE INDEX messages_by_state ON messages (list_id, state, id);
CREATE INDEX messages_by_entry ON messages (list_id, entry_id) WHERE entry_id IS NOT NULL;
CREATE INDEX messages_by_person ON messages (list_id, person_id) WHERE person_id IS NOT NULL;

-- People who share an address are told apart by `applicant`, which is part of their contact key. SQLite walks the
-- list instead unless the index covers the query.
CREATE INDEX applicants_by_email ON contacts (list_id, lower(email), email, applicant) WHERE applicant IS NOT NULL;
