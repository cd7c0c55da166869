-- +goose Up

-- JSON: the IDs of the moments that a learnt model was taught with, by activity and take.
ALTER TABLE models ADD COLUMN examples TEXT NOT NULL DEFAULT '{}';

-- Earlier versions proposed an activity for footage like none of its examples.
-- This puts every model and proposal out of date, so that all are made anew.
UPDATE models SET lessons = x'';
UPDATE recordings SET proposer = 0;
UPDATE accounts SET revision = revision + 1;
