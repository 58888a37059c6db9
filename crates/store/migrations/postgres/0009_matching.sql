-- The codes of the tables that are pushed together to make this one.
ALTER TABLE pools ADD COLUMN combines TEXT;

ALTER TABLE entries ADD COLUMN group_reservation_id TEXT;

-- When the message that quiet hours put off, and the reminder, are due. Each is cleared once it has been written.
ALTER TABLE offers ADD COLUMN announce_at BIGINT;
ALTER TABLE offers ADD COLUMN remind_at BIGINT;
