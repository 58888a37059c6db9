-- Why the entry's referral earns nothing: it awaits review, or was rejected.
ALTER TABLE entries ADD COLUMN referral_hold TEXT;

-- Memory knows whom each entry referred only while they are live. A signup never touches this index.
CREATE INDEX ended_entries_by_referrer ON entries (list_id, referrer_id)
    WHERE referrer_id IS NOT NULL AND ended_at IS NOT NULL;
