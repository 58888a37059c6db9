-- A deleted list's id is never given out again, and its rows are cleared in steps until `is_cleared`.
CREATE TABLE deleted_lists (
    list_id    INTEGER PRIMARY KEY,
    is_cleared INTEGER NOT NULL
) STRICT;
