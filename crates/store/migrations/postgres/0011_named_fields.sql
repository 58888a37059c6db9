ALTER TABLE entry_details ADD COLUMN accessibility_needs TEXT;
ALTER TABLE entry_details ADD COLUMN application_id TEXT;
-- A claim to priority, and whether staff found it true. That is null until they have looked.
ALTER TABLE entry_details ADD COLUMN priority_reason TEXT;
ALTER TABLE entry_details ADD COLUMN priority_verified BIGINT;
-- How full the entry's pools were at its signup.
ALTER TABLE entry_details ADD COLUMN capacity_snapshot TEXT;
-- Named fields, such as `term`, that none of the list's pools has an attribute for.
ALTER TABLE entry_details ADD COLUMN labels TEXT;

CREATE INDEX unreviewed_claims ON entry_details (list_id, entry_id)
    WHERE priority_reason IS NOT NULL AND priority_verified IS NULL;
