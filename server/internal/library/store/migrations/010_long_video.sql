-- +goose Up

-- A video's length when it was given a preview (see ingest's preview.go), or 0.
ALTER TABLE recordings ADD COLUMN previewed INTEGER NOT NULL DEFAULT 0;

-- Whether data is in the form of package packed.
ALTER TABLE vectors ADD COLUMN packed INTEGER NOT NULL DEFAULT 0;
