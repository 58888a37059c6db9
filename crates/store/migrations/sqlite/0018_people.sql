-- The seat that a swap by wants is to improve on, as JSON, and the highest referral milestone that was ever reached.
ALTER TABLE entries ADD COLUMN instead_of TEXT;
ALTER TABLE entries ADD COLUMN milestone INTEGER NOT NULL DEFAULT 0;

-- The entry whose seats an offer is for, where they are put to several people.
ALTER TABLE offers ADD COLUMN held_by INTEGER;

ALTER TABLE pools ADD COLUMN line_capacity INTEGER;

ALTER TABLE people ADD COLUMN bounced INTEGER NOT NULL DEFAULT 0;
ALTER TABLE people ADD COLUMN declines_texts INTEGER NOT NULL DEFAULT 0;
ALTER TABLE people ADD COLUMN on_leaderboard INTEGER NOT NULL DEFAULT 0;

-- What staff write to many. `content` is JSON. Its messages are made a few at a time, for the people after `reached`.
CREATE TABLE announcements (
    list_id    INTEGER NOT NULL,
    number     INTEGER NOT NULL,
    person_id  INTEGER,
    content    TEXT NOT NULL,
    state      TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    send_at    INTEGER NOT NULL,
    recipients INTEGER NOT NULL,
    reached    INTEGER NOT NULL,
    queued     INTEGER NOT NULL,
    PRIMARY KEY (list_id, number)
) STRICT;

CREATE INDEX announcements_due ON announcements (send_at) WHERE state = 'scheduled' OR state = 'sending';
CREATE INDEX messages_by_announcement ON messages (list_id, occasion, state) WHERE kind = 'announcement' OR kind = 'news';

-- For the sender of a text, and for what needs staff's attention.
CREATE INDEX contacts_by_phone ON contacts (phone) WHERE phone IS NOT NULL;
CREATE INDEX replies_by_list ON events (list_id, id) WHERE kind = 'replied';
CREATE INDEX bounced_people ON people (list_id, id) WHERE bounced = 1;
CREATE INDEX held_referrals ON entries (list_id, referral_hold) WHERE referral_hold IS NOT NULL AND ended_at IS NULL;

CREATE TABLE images (
    list_id INTEGER NOT NULL,
    kind    TEXT NOT NULL,
    bytes   BLOB NOT NULL,
    PRIMARY KEY (list_id, kind)
) STRICT;
