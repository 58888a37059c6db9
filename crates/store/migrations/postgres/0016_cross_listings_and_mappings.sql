ALTER TABLE pools ADD COLUMN cross_listed TEXT;

-- How staff said that files with certain columns are read. `shape` is a digest of their names.
CREATE TABLE import_mappings (
    list_id BIGINT NOT NULL,
    kind    TEXT NOT NULL,
    shape   TEXT NOT NULL,
    mapping TEXT NOT NULL,
    used_at BIGINT NOT NULL,
    PRIMARY KEY (list_id, kind, shape)
);
