-- Format 1. SQLite and PostgreSQL both run this text, and check that it never changes.

CREATE TABLE players (
    -- A digest of the player's secret.
    id TEXT PRIMARY KEY,
    -- 'active', 'linked' or 'erased'. Only an active player has records.
    state TEXT NOT NULL,
    -- For a linked player, the secret of the player that they became, sealed with their own.
    successor BYTEA,
    -- That of their latest record.
    revision BIGINT NOT NULL,
    -- The sum of their records' checksums, modulo 2^32.
    checksum BIGINT NOT NULL,
    -- What they count for in the quotas.
    bytes BIGINT NOT NULL,
    -- When this row last changed, in milliseconds since 1970, and which replica changed it.
    changed_at BIGINT NOT NULL,
    changed_by BIGINT NOT NULL
);
CREATE INDEX players_by_change ON players (changed_at);

CREATE TABLE records (
    player TEXT NOT NULL,
    key TEXT NOT NULL,
    -- UTF-8, or null for a deletion. PostgreSQL's TEXT would refuse a damaged record that holds a zero byte.
    value BYTEA,
    shard BIGINT NOT NULL,
    time BIGINT NOT NULL,
    checksum BIGINT NOT NULL,
    -- Counts up with each of the player's writes.
    revision BIGINT NOT NULL,
    PRIMARY KEY (player, key)
);
CREATE INDEX records_by_revision ON records (player, revision);

-- A cache: the summary of a player's records up to a revision. Any row may be deleted.
CREATE TABLE indexes (
    player TEXT PRIMARY KEY,
    -- The format of records that the release which wrote it could read.
    format BIGINT NOT NULL,
    revision BIGINT NOT NULL,
    head BYTEA NOT NULL,
    attempts BYTEA NOT NULL,
    games BYTEA NOT NULL
);

CREATE TABLE link_codes (
    player TEXT PRIMARY KEY,
    -- A digest of the code.
    id TEXT NOT NULL UNIQUE,
    -- The player's secret, sealed with the code.
    secret BYTEA NOT NULL,
    expires_at BIGINT NOT NULL
);

-- How often an address has done something that is limited.
CREATE TABLE counters (
    -- A digest of the address and the action.
    id TEXT PRIMARY KEY,
    count BIGINT NOT NULL,
    expires_at BIGINT NOT NULL
);

CREATE TABLE rooms (
    name TEXT PRIMARY KEY,
    -- JSON, as in the `/room` socket.
    room TEXT NOT NULL,
    version BIGINT NOT NULL,
    changed_at BIGINT NOT NULL,
    changed_by BIGINT NOT NULL,
    -- A digest of the address that made it.
    address TEXT NOT NULL
);
CREATE INDEX rooms_by_change ON rooms (changed_at);
CREATE INDEX rooms_by_address ON rooms (address);
