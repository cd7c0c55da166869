-- +goose Up

-- The seconds on the clock for each second that a video plays. A file's
-- duration is on the clock, so that of a time-lapse is longer than it plays.
ALTER TABLE files ADD COLUMN speed REAL NOT NULL DEFAULT 1;

-- More counts of an import's files: the known ones whose copies it replaced,
-- the by-products that it left out, and the time-lapses of unknown speed.
ALTER TABLE imports ADD COLUMN mended INTEGER NOT NULL DEFAULT 0;
ALTER TABLE imports ADD COLUMN byproducts INTEGER NOT NULL DEFAULT 0;
ALTER TABLE imports ADD COLUMN lapses INTEGER NOT NULL DEFAULT 0;
