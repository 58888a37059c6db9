-- An import that staff are making in the browser. `turn` counts the jobs begun on it, so that only the latest writes.
CREATE TABLE imports (
    id         INTEGER PRIMARY KEY,
    list_id    INTEGER NOT NULL,
    file_name  TEXT NOT NULL,
    stage      TEXT NOT NULL,
    turn       INTEGER NOT NULL,
    choices    TEXT NOT NULL,
    findings   TEXT,
    touched_at INTEGER NOT NULL
) STRICT;

-- Its file, in pieces, until the import ends or is abandoned.
CREATE TABLE import_parts (
    import_id INTEGER NOT NULL,
    number    INTEGER NOT NULL,
    bytes     BLOB NOT NULL,
    PRIMARY KEY (import_id, number)
) STRICT;
