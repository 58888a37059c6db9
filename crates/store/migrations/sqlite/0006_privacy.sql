-- The answers to the metadata keys that a list declares, for finding entries by them.
CREATE TABLE entry_answers (
    list_id  INTEGER NOT NULL,
    entry_id INTEGER NOT NULL,
    key      TEXT NOT NULL,
    value    TEXT NOT NULL,
    PRIMARY KEY (list_id, entry_id, key)
) STRICT, WITHOUT ROWID;

CREATE INDEX entries_by_answer ON entry_answers (list_id, key, value, entry_id);

-- Entries with ids up to `unfilled` are older than the key's coming or going, and have yet to be gone through.
CREATE TABLE answer_indexes (
    list_id  INTEGER NOT NULL,
    key      TEXT NOT NULL,
    declared INTEGER NOT NULL,
    unfilled INTEGER NOT NULL,
    PRIMARY KEY (list_id, key)
) STRICT;

-- What each retention period has yet to reach. An erased entry has a nonce of 0, and is in none of these.
CREATE INDEX unconfirmed_to_erase ON entries (list_id, signup_time) WHERE status = 'unconfirmed';
CREATE INDEX ended_to_erase ON entries (list_id, ended_at)
    WHERE ended_at IS NOT NULL AND status <> 'finished' AND nonce <> 0;
CREATE INDEX joined_to_erase ON entries (list_id, (coalesce(ended_at, joined_at)))
    WHERE (status = 'joined' OR status = 'finished') AND nonce <> 0;

CREATE INDEX messages_with_errors ON messages (list_id, entry_id) WHERE last_error IS NOT NULL;
