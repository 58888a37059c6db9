DROP INDEX messages_due;
DROP INDEX unreached_offers;

-- Priority is 2 if someone waits at a screen, 1 for an offer and 0 for the rest. Within a priority, a list's messages go
-- in the order of `send_by`: an offer's deadline, or else when the message was written.
ALTER TABLE messages RENAME COLUMN urgent TO priority;
ALTER TABLE messages ADD COLUMN send_by INTEGER NOT NULL DEFAULT 0;

-- A message that is ready to go has a `due_at` of 0. One that is leased, or waits to be tried again, has a time.
UPDATE messages SET
    priority = CASE WHEN kind IN ('confirm', 'link', 'sign_in', 'schedule') THEN 2 ELSE priority END,
    due_at = CASE WHEN due_at = created_at THEN 0 ELSE due_at END,
    send_by = coalesce((
        SELECT deadline FROM offers
        WHERE messages.kind IN ('offer', 'reminder') AND offers.list_id = messages.list_id
            AND offers.entry_id = messages.entry_id AND offers.number = messages.occasion
    ), created_at)
WHERE state IN ('pending', 'failed');

CREATE INDEX messages_due ON messages (channel, due_at, priority, list_id, send_by, id) WHERE state = 'pending';

-- The channels that are taking no messages, and why.
CREATE TABLE outages (
    channel TEXT PRIMARY KEY,
    since   INTEGER NOT NULL,
    error   TEXT NOT NULL
) STRICT;
