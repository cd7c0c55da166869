-- +goose Up

-- The count of an import's known videos whose deleted ranges it brought back.
ALTER TABLE imports ADD COLUMN restored INTEGER NOT NULL DEFAULT 0;
