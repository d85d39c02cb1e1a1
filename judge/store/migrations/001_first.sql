CREATE TABLE setting (key TEXT PRIMARY KEY, value TEXT NOT NULL);

CREATE TABLE contestant (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    folded_name TEXT NOT NULL UNIQUE,
    token TEXT NOT NULL UNIQUE,
    removed INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE submission (
    id INTEGER PRIMARY KEY,
    contestant INTEGER NOT NULL REFERENCES contestant,
    -- Chosen by the sender, so that sending again stores nothing new.
    key TEXT NOT NULL,
    problem TEXT NOT NULL,
    language TEXT NOT NULL,
    is_folder INTEGER NOT NULL,
    outputs TEXT,
    received_at REAL NOT NULL,
    contest_s REAL NOT NULL,
    round INTEGER NOT NULL DEFAULT 1,
    UNIQUE (contestant, key)
);

CREATE TABLE file (
    submission INTEGER NOT NULL REFERENCES submission,
    path TEXT NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (submission, path)
);

-- The key is what makes a second result for the same round impossible.
CREATE TABLE judgement (
    submission INTEGER NOT NULL REFERENCES submission,
    round INTEGER NOT NULL,
    verdict TEXT NOT NULL,
    passed INTEGER NOT NULL,
    total INTEGER NOT NULL,
    score REAL NOT NULL,
    judged_at REAL NOT NULL,
    grade TEXT NOT NULL,
    PRIMARY KEY (submission, round)
);

CREATE TABLE message (
    id INTEGER PRIMARY KEY,
    at REAL NOT NULL,
    contestant INTEGER REFERENCES contestant,
    question TEXT NOT NULL,
    answer TEXT NOT NULL,
    is_public INTEGER NOT NULL
);

CREATE TABLE note (
    contestant INTEGER NOT NULL REFERENCES contestant,
    problem TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (contestant, problem)
);
