-- Each draw before the one in the list's row. From here on `entries.drawn` is the round that placed the entry, from 1,
-- and `draw_parts.edition` has the draw's number above its low 32 bits.
CREATE TABLE earlier_draws (
    list_id INTEGER NOT NULL,
    number  INTEGER NOT NULL,
    draw    TEXT NOT NULL,
    PRIMARY KEY (list_id, number)
) STRICT;

-- The node that others forward a list's changes to, for as long as it renews its lease.
CREATE TABLE homes (
    list_id INTEGER PRIMARY KEY,
    address TEXT NOT NULL,
    until   INTEGER NOT NULL
) STRICT;

-- What each process counted of a term in each minute. It names nobody.
CREATE TABLE traffic (
    list_id INTEGER NOT NULL,
    minute  INTEGER NOT NULL,
    process INTEGER NOT NULL,
    counts  TEXT NOT NULL,
    PRIMARY KEY (list_id, minute, process)
) STRICT, WITHOUT ROWID;
