-- +goose Up

-- An owner is whatever has footage or a code book: an account has both, a study
-- has the code book, and each of its wearers has footage. Only an account signs
-- in by its name, so the others have a random one, and are known by their title.
ALTER TABLE accounts RENAME TO owners;
ALTER TABLE owners ADD COLUMN kind TEXT NOT NULL DEFAULT 'account' CHECK (kind IN ('account', 'study', 'wearer'));
ALTER TABLE owners ADD COLUMN title TEXT NOT NULL DEFAULT '';
ALTER TABLE owners ADD COLUMN study INTEGER REFERENCES owners; -- a wearer's
CREATE INDEX owners_by_study ON owners (study);
CREATE VIEW accounts AS SELECT id, name, admin, password FROM owners WHERE kind = 'account';

-- A study's models learn from all of its wearers. It proposes only for events that
-- lack labels, so a wearer's proposals are out of date whenever those change.
-- +goose StatementBegin
CREATE TRIGGER revise_study AFTER UPDATE OF revision ON owners WHEN new.study IS NOT NULL BEGIN
    UPDATE owners SET revision = revision + 1 WHERE id = new.study;
    UPDATE recordings SET proposer = 0 WHERE owner = new.id;
END;
-- +goose StatementEnd

CREATE TABLE studies (
    id           INTEGER PRIMARY KEY REFERENCES owners ON DELETE CASCADE,
    wearer_first INTEGER NOT NULL, -- new footage is held until its wearer releases it
    valid_wear   REAL NOT NULL -- the minutes of wear that make a day valid
);

CREATE TABLE members (
    study    INTEGER NOT NULL REFERENCES studies ON DELETE CASCADE,
    account  INTEGER NOT NULL REFERENCES owners ON DELETE CASCADE,
    role     TEXT NOT NULL CHECK (role IN ('lead', 'coder', 'wearer')),
    wearer   INTEGER REFERENCES owners ON DELETE CASCADE, -- who a member of that role is
    obscured INTEGER NOT NULL, -- the member sees only blurred pictures
    PRIMARY KEY (study, account)
) WITHOUT ROWID;

-- Only its wearer sees a recording that is held.
ALTER TABLE recordings ADD COLUMN held INTEGER NOT NULL DEFAULT 0;

-- Finished work outlives a coder's membership and account, so the coder is no foreign key.
CREATE TABLE assignments (
    wearer   INTEGER NOT NULL REFERENCES owners ON DELETE CASCADE,
    date     TEXT NOT NULL,
    coder    INTEGER NOT NULL,
    blind    INTEGER NOT NULL,
    finished INTEGER NOT NULL, -- when, or 0
    since    INTEGER NOT NULL, -- the wearer's last edit when the day was dealt
    PRIMARY KEY (wearer, date, coder)
) WITHOUT ROWID;

-- The log has people's names and wearers' codes as text, since it outlives both.
CREATE TABLE study_log (
    id     INTEGER PRIMARY KEY AUTOINCREMENT,
    study  INTEGER NOT NULL REFERENCES studies ON DELETE CASCADE,
    time   INTEGER NOT NULL,
    who    TEXT NOT NULL,
    deed   TEXT NOT NULL,
    wearer TEXT NOT NULL,
    date   TEXT NOT NULL,
    detail TEXT NOT NULL
);
CREATE INDEX study_log_by_day ON study_log (study, wearer, date, who, time);

CREATE TABLE receipts (
    study      INTEGER NOT NULL REFERENCES studies ON DELETE CASCADE,
    wearer     TEXT NOT NULL,
    time       INTEGER NOT NULL,
    who        TEXT NOT NULL,
    days       INTEGER NOT NULL,
    photos     INTEGER NOT NULL,
    videos     INTEGER NOT NULL,
    in_place   INTEGER NOT NULL,
    models     INTEGER NOT NULL,
    downloaded INTEGER NOT NULL,
    PRIMARY KEY (study, wearer)
) WITHOUT ROWID;

-- The wearers that each downloaded model learnt from. A row outlives its wearer,
-- so that the model is known again and refused.
CREATE TABLE downloaded_models (
    fingerprint BLOB NOT NULL,
    wearer      INTEGER NOT NULL,
    PRIMARY KEY (fingerprint, wearer)
) WITHOUT ROWID;
ALTER TABLE models ADD COLUMN fingerprint BLOB; -- of an imported one

-- JSON: the names of an import's folders that were filmed at the same time as another.
ALTER TABLE imports ADD COLUMN together TEXT NOT NULL DEFAULT '[]';

ALTER TABLE shares ADD COLUMN obscured INTEGER NOT NULL DEFAULT 0;

-- A sensor is one file of readings. Its shift is added to their times.
CREATE TABLE sensors (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    owner    INTEGER NOT NULL REFERENCES owners ON DELETE CASCADE,
    name     TEXT NOT NULL,
    hash     BLOB NOT NULL,
    channels TEXT NOT NULL, -- JSON: their names
    shift    INTEGER NOT NULL DEFAULT 0,
    UNIQUE (owner, hash)
);

CREATE TABLE readings (
    sensor INTEGER NOT NULL REFERENCES sensors ON DELETE CASCADE,
    start  INTEGER NOT NULL,
    stop   INTEGER NOT NULL,
    data   BLOB NOT NULL -- some sensor.Readings
);
CREATE INDEX readings_by_time ON readings (sensor, stop, start);
