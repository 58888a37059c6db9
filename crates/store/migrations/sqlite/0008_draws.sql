-- The list's draw, if it has one, and when that next has work to do unasked.
ALTER TABLE lists ADD COLUMN draw TEXT;
ALTER TABLE lists ADD COLUMN draw_due_at INTEGER;

-- Whether a draw assigned the entry's `place`.
ALTER TABLE entries ADD COLUMN drawn INTEGER NOT NULL DEFAULT 0;

ALTER TABLE entry_details ADD COLUMN weight INTEGER;
ALTER TABLE entry_details ADD COLUMN shares_draw INTEGER;

-- A draw's frozen field, the ids behind its pseudonyms, and its results, as lines of JSON in pieces. Two processes may
-- freeze a field at once, so each writes an `edition` of its own, and the list's row names the one that counts.
CREATE TABLE draw_parts (
    list_id INTEGER NOT NULL,
    edition INTEGER NOT NULL,
    section TEXT NOT NULL,
    number  INTEGER NOT NULL,
    lines   TEXT NOT NULL,
    PRIMARY KEY (list_id, edition, section, number)
) STRICT;
