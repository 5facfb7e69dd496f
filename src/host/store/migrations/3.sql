-- Format 3 lets a device hear that its link code was used, and gives each SSH key's seal a nonce.

-- A digest of the code by which the latest device linked to this player. It is empty until one has.
ALTER TABLE players ADD COLUMN used_code TEXT NOT NULL DEFAULT '';

-- Random text that follows the first player's secret in the key of the seal. It is empty in a row from format 2.
ALTER TABLE ssh_keys ADD COLUMN nonce TEXT NOT NULL DEFAULT '';
