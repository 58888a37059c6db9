-- A deleted list's id is never given out again, and its rows are cleared in steps until `is_cleared`.
CREATE TABLE deleted_lists (
    list_id    BIGINT PRIMARY KEY,
    is_cleared BIGINT NOT NULL
);
