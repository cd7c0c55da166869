-- +goose Up

-- Short forms of the vectors by which words find moments. The key keeps those of
-- a recording together, so that a search reads them in one sweep.
CREATE TABLE word_sketches (
    recording INTEGER NOT NULL,
    clock     INTEGER NOT NULL, -- the moment's time less the recording's shift, which no correction changes
    moment    INTEGER NOT NULL UNIQUE REFERENCES moments ON DELETE CASCADE,
    data      BLOB NOT NULL, -- the moment and the clock again (int64s), then the sketch
    PRIMARY KEY (recording, clock, moment)
) WITHOUT ROWID;
