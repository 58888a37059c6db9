-- Authenticator apps, passkeys and recovery codes. `hash` is a recovery code's SHA-256, or else random.
CREATE TABLE staff_factors (
    hash       BYTEA PRIMARY KEY,
    staff_id   BIGINT NOT NULL,
    kind       TEXT NOT NULL,
    name       TEXT NOT NULL,
    -- A passkey's public key and counter, or the time step of an app's last code.
    state      TEXT NOT NULL,
    created_at BIGINT NOT NULL
);

ALTER TABLE staff_sessions ADD COLUMN by_provider BIGINT NOT NULL DEFAULT 0;
ALTER TABLE staff_sessions ADD COLUMN has_factor BIGINT NOT NULL DEFAULT 0;
ALTER TABLE staff_sessions ADD COLUMN proven_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE staff_sessions ADD COLUMN browser TEXT;
-- What a passkey has been asked to sign.
ALTER TABLE staff_sessions ADD COLUMN challenge TEXT;

ALTER TABLE api_keys ADD COLUMN expires_at BIGINT;
