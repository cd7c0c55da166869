-- +goose Up

-- The stretches of recordings that a share covers. Their times are the camera's
-- own, which is the recording's less its shift, so they move with the footage.
-- A guest sees the part of a stretch that falls on the share's date.
CREATE TABLE shared_spans (
    owner     INTEGER NOT NULL,
    date      TEXT NOT NULL,
    guest     INTEGER NOT NULL,
    recording INTEGER NOT NULL REFERENCES recordings ON DELETE CASCADE,
    start     INTEGER NOT NULL,
    stop      INTEGER NOT NULL,
    FOREIGN KEY (owner, date, guest) REFERENCES shares ON DELETE CASCADE
);
CREATE INDEX shared_spans_by_share ON shared_spans (owner, guest, date);
CREATE INDEX shared_spans_by_recording ON shared_spans (recording);

-- An older share covers what its date has now. SQL knows no zones, so this
-- takes every recording within a day of the date, and a photo's five minutes.
INSERT INTO shared_spans
SELECT shares.owner, date, guest, id, start - shift, stop + 300000 - shift
FROM shares JOIN recordings ON recordings.owner = shares.owner
WHERE stop > unixepoch(date, '-1 day') * 1000 AND start < unixepoch(date, '+2 days') * 1000;

-- A blind coder's labels outlive the account, so the coder is no foreign key.
ALTER TABLE edits RENAME COLUMN coder TO coder_account;
ALTER TABLE edits ADD COLUMN coder INTEGER;
UPDATE edits SET coder = coder_account;
ALTER TABLE edits DROP COLUMN coder_account;

-- The SHA-256 of a video's copy once time has been cut out of it.
ALTER TABLE files ADD COLUMN cut_hash BLOB;

-- Videos converted for browsers no longer lie among the footage.
INSERT OR IGNORE INTO trash SELECT 'footage/' || owner || '/videos/' || id || '/playable' FROM files WHERE duration > 0;
