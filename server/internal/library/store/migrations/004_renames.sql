-- +goose Up
-- A rename is an edit without strokes. Unless it is undone, it applies to the
-- strokes of all earlier edits whenever they are read.
CREATE TABLE renames (
    edit     INTEGER PRIMARY KEY REFERENCES edits ON DELETE CASCADE,
    old_name TEXT NOT NULL,
    new_name TEXT NOT NULL
);

-- The names that a rename added to the code book or took out of it.
CREATE TABLE renamed_codes (
    edit  INTEGER NOT NULL REFERENCES renames ON DELETE CASCADE,
    place INTEGER NOT NULL, -- the name's id in activities, which orders the code book
    name  TEXT NOT NULL,
    added INTEGER NOT NULL,
    PRIMARY KEY (edit, place, added)
) WITHOUT ROWID;
