-- An import that staff are making in the browser. `turn` counts the jobs begun on it, so that only the latest writes.
CREATE TABLE imports (
    id         BIGINT PRIMARY KEY,
    list_id    BIGINT NOT NULL,
    file_name  TEXT NOT NULL,
    stage      TEXT NOT NULL,
    turn       BIGINT NOT NULL,
    choices    TEXT NOT NULL,
    findings   TEXT,
    touched_at BIGINT NOT NULL
);

-- Its file, in pieces, until the import ends or is abandoned.
CREATE TABLE import_parts (
    import_id BIGINT NOT NULL,
    number    BIGINT NOT NULL,
    bytes     BYTEA NOT NULL,
    PRIMARY KEY (import_id, number)
);
