-- +goose Up

-- How far a recording's index has come (see store.IndexStage), the value of
-- changes when it came so far, and the number of its moments that are indexed.
ALTER TABLE recordings ADD COLUMN index_stage INTEGER NOT NULL DEFAULT 0;
ALTER TABLE recordings ADD COLUMN index_changes INTEGER NOT NULL DEFAULT 0;
ALTER TABLE recordings ADD COLUMN indexed INTEGER NOT NULL DEFAULT 0;

-- Whether everyday activities are proposed. A code book of one's own replaces them.
ALTER TABLE accounts ADD COLUMN everyday INTEGER NOT NULL DEFAULT 1;
UPDATE accounts SET everyday = 0 WHERE id IN (SELECT owner FROM activities);

CREATE TABLE descriptions (
    owner    INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    activity TEXT NOT NULL,
    lines    TEXT NOT NULL, -- one description on each
    PRIMARY KEY (owner, activity)
);

-- The phrases that an account's own activities need.
CREATE TABLE phrases (
    owner    INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    phrase   TEXT NOT NULL,
    activity TEXT NOT NULL,
    vector   BLOB, -- float16s, or NULL until the text tower has read the phrase
    PRIMARY KEY (owner, phrase, activity)
);
CREATE INDEX phrases_without_vector ON phrases (owner) WHERE vector IS NULL;
