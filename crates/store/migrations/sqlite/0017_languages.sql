ALTER TABLE contacts ADD COLUMN language TEXT;

-- Each list so far has its words in British English.
ALTER TABLE templates RENAME TO earlier_templates;
CREATE TABLE templates (
    list_id  INTEGER NOT NULL,
    kind     TEXT NOT NULL,
    subject  TEXT NOT NULL,
    heading  TEXT NOT NULL,
    body     TEXT NOT NULL,
    language TEXT NOT NULL,
    PRIMARY KEY (list_id, kind, language)
) STRICT;
INSERT INTO templates SELECT *, 'en-GB' FROM earlier_templates;
DROP TABLE earlier_templates;

ALTER TABLE text_templates RENAME TO earlier_text_templates;
CREATE TABLE text_templates (
    list_id  INTEGER NOT NULL,
    kind     TEXT NOT NULL,
    body     TEXT NOT NULL,
    language TEXT NOT NULL,
    PRIMARY KEY (list_id, kind, language)
) STRICT, WITHOUT ROWID;
INSERT INTO text_templates SELECT *, 'en-GB' FROM earlier_text_templates;
DROP TABLE earlier_text_templates;
