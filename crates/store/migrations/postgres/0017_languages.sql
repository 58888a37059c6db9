ALTER TABLE contacts ADD COLUMN language TEXT;

-- Each list so far has its words in British English.
ALTER TABLE templates ADD COLUMN language TEXT NOT NULL DEFAULT 'en-GB';
ALTER TABLE templates ALTER COLUMN language DROP DEFAULT, DROP CONSTRAINT templates_pkey, ADD PRIMARY KEY (list_id, kind, language);

ALTER TABLE text_templates ADD COLUMN language TEXT NOT NULL DEFAULT 'en-GB';
ALTER TABLE text_templates ALTER COLUMN language DROP DEFAULT, DROP CONSTRAINT text_templates_pkey, ADD PRIMARY KEY (list_id, kind, language);
