-- Times are Unix milliseconds, and an interval's end is exclusive. IDs that
-- reach a page are never used twice.

-- +goose Up
CREATE TABLE accounts (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    name     TEXT NOT NULL UNIQUE COLLATE NOCASE,
    admin    INTEGER NOT NULL DEFAULT 0,
    password TEXT NOT NULL DEFAULT '', -- its hash; empty until the account is claimed
    revision INTEGER NOT NULL DEFAULT 0, -- counts the changes that its models must learn from
    erased   INTEGER NOT NULL DEFAULT 0 -- the revision that last deleted footage
);

CREATE TABLE sessions (
    token  TEXT PRIMARY KEY,
    data   BLOB NOT NULL,
    expiry REAL NOT NULL
);

CREATE TABLE links (
    hash       BLOB PRIMARY KEY,
    account_id INTEGER REFERENCES accounts ON DELETE CASCADE, -- NULL: an invitation
    expiry     INTEGER NOT NULL
);

CREATE TABLE shares (
    owner  INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    date   TEXT NOT NULL,
    guest  INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    access TEXT NOT NULL CHECK (access IN ('labels', 'pictures', 'blind')),
    PRIMARY KEY (owner, date, guest)
);
CREATE INDEX shares_by_guest ON shares (guest);

CREATE TABLE imports (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    owner    INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    title    TEXT NOT NULL,
    options  TEXT NOT NULL, -- JSON
    stage    TEXT NOT NULL,
    error    TEXT NOT NULL DEFAULT '',
    touched  INTEGER NOT NULL,
    progress INTEGER NOT NULL DEFAULT 0,
    total    INTEGER NOT NULL DEFAULT 0,
    added    INTEGER NOT NULL DEFAULT 0,
    known    INTEGER NOT NULL DEFAULT 0,
    deleted  INTEGER NOT NULL DEFAULT 0
);

-- The files of an import that are not in the Library: not yet, or not at all.
CREATE TABLE queue (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    import  INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
    path    TEXT NOT NULL,
    name    TEXT NOT NULL, -- the path as its owner knows it
    size    INTEGER NOT NULL,
    state   TEXT NOT NULL DEFAULT 'waiting' CHECK (state IN ('waiting', 'undated', 'failed')),
    capture TEXT NOT NULL DEFAULT '', -- JSON: when it says that it was taken
    date    TEXT NOT NULL DEFAULT '', -- given by the owner
    problem TEXT NOT NULL DEFAULT '',
    UNIQUE (import, path)
);
CREATE INDEX queue_by_state ON queue (import, state);

CREATE TABLE recordings (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    owner      INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    import     INTEGER NOT NULL,
    folder     TEXT NOT NULL UNIQUE, -- where its first copies went
    kind       TEXT NOT NULL CHECK (kind IN ('photos', 'video')),
    name       TEXT NOT NULL,
    zone       TEXT NOT NULL,
    correction INTEGER NOT NULL DEFAULT 0,
    shift      INTEGER NOT NULL, -- its times less the camera's clock, read as UTC
    untimed    INTEGER NOT NULL DEFAULT 0, -- the file holds no time of day
    start      INTEGER NOT NULL,
    stop       INTEGER NOT NULL,
    changes    INTEGER NOT NULL DEFAULT 1, -- counts changes to its moments and vectors
    cut        INTEGER NOT NULL DEFAULT 0, -- the changes that its stretches reflect
    proposer   INTEGER NOT NULL DEFAULT 0 -- the model that its proposals come from
);
CREATE INDEX recordings_by_time ON recordings (owner, stop);
CREATE INDEX recordings_by_import ON recordings (import);

CREATE TABLE files (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    owner     INTEGER NOT NULL,
    recording INTEGER NOT NULL REFERENCES recordings ON DELETE CASCADE,
    hash      BLOB NOT NULL, -- SHA-256 of the original
    glance    INTEGER NOT NULL, -- a digest of its size and its start, to know it by in an archive
    name      TEXT NOT NULL,
    path      TEXT NOT NULL, -- a copy's is relative to the Library; an archived file's is absolute
    start     INTEGER NOT NULL,
    duration  INTEGER NOT NULL DEFAULT 0,
    aspect    REAL NOT NULL DEFAULT 0, -- a video's width over its height
    blanked   INTEGER NOT NULL DEFAULT 0, -- the last hole that is blacked out in a video's copy
    UNIQUE (owner, hash)
);
CREATE INDEX files_by_recording ON files (recording);

-- A moment is a photo, or one second of video.
CREATE TABLE moments (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    recording INTEGER NOT NULL REFERENCES recordings ON DELETE CASCADE,
    file      INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
    time      INTEGER NOT NULL,
    view      TEXT NOT NULL CHECK (view IN ('clear', 'dark', 'covered'))
);
CREATE INDEX moments_by_time ON moments (recording, time, view, file);
CREATE INDEX moments_by_file ON moments (file);

CREATE TABLE thumbnails (
    moment INTEGER PRIMARY KEY REFERENCES moments ON DELETE CASCADE,
    jpeg   BLOB NOT NULL
);

CREATE TABLE samplings (
    id   INTEGER PRIMARY KEY,
    spec TEXT NOT NULL, -- JSON
    rate REAL NOT NULL, -- samples a second; 0 for one a moment
    UNIQUE (spec, rate)
);

CREATE TABLE vectors (
    moment   INTEGER NOT NULL REFERENCES moments ON DELETE CASCADE,
    sampling INTEGER NOT NULL REFERENCES samplings,
    data     BLOB NOT NULL, -- for each sample, its milliseconds into the moment (uint16), then float16s
    PRIMARY KEY (moment, sampling)
);

-- The recordings that have every vector of a sampling.
CREATE TABLE sampled (
    recording INTEGER NOT NULL REFERENCES recordings ON DELETE CASCADE,
    sampling  INTEGER NOT NULL REFERENCES samplings,
    PRIMARY KEY (recording, sampling)
) WITHOUT ROWID;

-- Short forms of a recording's vectors, for finding similar moments.
CREATE TABLE sketches (
    recording INTEGER PRIMARY KEY REFERENCES recordings ON DELETE CASCADE,
    data      BLOB NOT NULL
);

-- A recording's worn time, cut into events.
CREATE TABLE stretches (
    recording INTEGER NOT NULL REFERENCES recordings ON DELETE CASCADE,
    start     INTEGER NOT NULL,
    stop      INTEGER NOT NULL,
    view      TEXT NOT NULL
);
CREATE INDEX stretches_by_time ON stretches (recording, start, stop, view);

CREATE TABLE tags (
    moment INTEGER NOT NULL REFERENCES moments ON DELETE CASCADE,
    owner  INTEGER NOT NULL,
    tag    TEXT NOT NULL,
    PRIMARY KEY (moment, tag)
) WITHOUT ROWID;
CREATE INDEX tags_by_name ON tags (owner, tag);

CREATE TABLE activities (
    id    INTEGER PRIMARY KEY,
    owner INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    name  TEXT NOT NULL,
    UNIQUE (owner, name)
);

-- Labels are kept as the edits that made them. Playing the strokes of those
-- not undone, in order, gives the labels and the cuts made by hand.
CREATE TABLE edits (
    id     INTEGER PRIMARY KEY AUTOINCREMENT,
    owner  INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    author INTEGER REFERENCES accounts ON DELETE SET NULL,
    coder  INTEGER REFERENCES accounts ON DELETE CASCADE, -- NULL, or whose blind labels these are
    date   TEXT NOT NULL, -- the day that it was made on, or empty for an owner's edit of many
    undone INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX edits_by_owner ON edits (owner);

CREATE TABLE strokes (
    id        INTEGER PRIMARY KEY,
    edit      INTEGER NOT NULL REFERENCES edits ON DELETE CASCADE,
    recording INTEGER NOT NULL REFERENCES recordings ON DELETE CASCADE,
    verb      TEXT NOT NULL CHECK (verb IN ('label', 'split', 'merge')),
    start     INTEGER NOT NULL,
    stop      INTEGER NOT NULL,
    activity  TEXT NOT NULL
);
CREATE INDEX strokes_by_edit ON strokes (edit);
CREATE INDEX strokes_by_recording ON strokes (recording);

-- An account has at most one learnt and one imported model for each kind of recording.
CREATE TABLE models (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    owner    INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    kind     TEXT NOT NULL,
    imported INTEGER NOT NULL,
    name     TEXT NOT NULL,
    revision INTEGER NOT NULL, -- the account's, when it was learnt
    sampling INTEGER NOT NULL REFERENCES samplings,
    lessons  BLOB NOT NULL, -- a digest of the examples that it learnt from
    summary  TEXT NOT NULL, -- JSON
    file     BLOB NOT NULL, -- empty when there was too little to learn from
    UNIQUE (owner, kind, imported)
);

CREATE TABLE proposals (
    recording  INTEGER NOT NULL REFERENCES recordings ON DELETE CASCADE,
    start      INTEGER NOT NULL,
    stop       INTEGER NOT NULL,
    activity   TEXT NOT NULL,
    confidence REAL NOT NULL,
    model      TEXT NOT NULL
);
CREATE INDEX proposals_by_time ON proposals (recording, start);

-- What is left of deleted footage, so that importing it again skips it.
CREATE TABLE tombstones (
    owner INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    hash  BLOB NOT NULL,
    PRIMARY KEY (owner, hash)
) WITHOUT ROWID;

-- Time deleted from recordings that remain.
CREATE TABLE holes (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    recording INTEGER NOT NULL REFERENCES recordings ON DELETE CASCADE,
    start     INTEGER NOT NULL,
    stop      INTEGER NOT NULL
);
CREATE INDEX holes_by_recording ON holes (recording);

-- Files and folders whose rows are gone, until they have left the disk too.
CREATE TABLE trash (
    path TEXT PRIMARY KEY
) WITHOUT ROWID;
