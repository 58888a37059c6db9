ALTER TABLE people ADD COLUMN has_phone INTEGER NOT NULL DEFAULT 0;
UPDATE people SET has_phone = 1 WHERE (list_id, id) IN (SELECT list_id, person_id FROM contacts WHERE phone IS NOT NULL);

-- A text that falls back to mail keeps its row: the channel changes, and `text_state` says why.
ALTER TABLE messages ADD COLUMN channel TEXT NOT NULL DEFAULT 'email';
ALTER TABLE messages ADD COLUMN text_state TEXT;

DROP INDEX messages_due;
CREATE INDEX messages_due ON messages (channel, urgent, due_at) WHERE state = 'pending';

CREATE INDEX unreached_offers ON offers (list_id, entry_id, state, channel) WHERE state = 'open' AND channel IS NULL;

-- Numbers that have opted out of the whole site's texts, each as a hash that is keyed by the site's secret.
CREATE TABLE text_opt_outs (
    number BLOB PRIMARY KEY,
    at     INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- Today's texts, counted from 1970 in UTC days: to each number, hashed afresh daily, and under zeros to all.
CREATE TABLE text_counts (
    day    INTEGER NOT NULL,
    number BLOB NOT NULL,
    offers INTEGER NOT NULL,
    others INTEGER NOT NULL,
    PRIMARY KEY (day, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE text_templates (
    list_id INTEGER NOT NULL,
    kind    TEXT NOT NULL,
    body    TEXT NOT NULL,
    PRIMARY KEY (list_id, kind)
) STRICT, WITHOUT ROWID;
