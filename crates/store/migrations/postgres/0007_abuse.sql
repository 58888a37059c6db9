-- Why the entry's referral earns nothing: it awaits review, or was rejected.
ALTER TABLE entries ADD COLUMN referral_hold TEXT;

-- Memory knows whom each entry referred only while they are live. A signup never touches this index, and
-- `ended_at` is in it because SQLite prefers walking the list to an index that does not cover the query.
CREATE INDEX ended_entries_by_referrer ON entries (list_id, referrer_id, ended_at) WHERE ended_at IS NOT NULL;
