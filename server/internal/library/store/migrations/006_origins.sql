-- +goose Up
-- The folders that each file was imported from, by which label files name it.
CREATE TABLE origins (
    file   INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
    folder TEXT NOT NULL,
    PRIMARY KEY (file, folder)
) WITHOUT ROWID;
