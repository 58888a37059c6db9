ALTER TABLE lists ADD COLUMN review_at BIGINT;

ALTER TABLE pools ADD COLUMN corequisites TEXT;
ALTER TABLE pools ADD COLUMN bundle TEXT;
ALTER TABLE pools ADD COLUMN restricted_to TEXT;
ALTER TABLE pools ADD COLUMN permission_required BIGINT NOT NULL DEFAULT 0;
ALTER TABLE pools ADD COLUMN reserved TEXT;
ALTER TABLE pools ADD COLUMN add_deadline BIGINT;
ALTER TABLE pools ADD COLUMN drop_deadline BIGINT;
ALTER TABLE pools ADD COLUMN cancelled BIGINT NOT NULL DEFAULT 0;

-- A student's overrides, cart and count of revoked sign-ins.
ALTER TABLE people ADD COLUMN account TEXT;

-- Credits, in hundredths, where the student chose more than the least; and the reserved blocks that seats count against.
ALTER TABLE entries ADD COLUMN credits BIGINT;
ALTER TABLE entries ADD COLUMN blocks TEXT;

-- A message is about an entry or about a person.
ALTER TABLE messages
    ALTER COLUMN entry_id DROP NOT NULL,
    ADD COLUMN person_id BIGINT,
    ADD CHECK ((entry_id IS NULL) <> (person_id IS NULL));
