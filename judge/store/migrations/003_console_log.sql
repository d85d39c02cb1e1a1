-- What the organiser did. `what` is a message, and `changes` has all that an undo needs.
CREATE TABLE action (
    id INTEGER PRIMARY KEY,
    -- Chosen by the sender, so that sending again does nothing new.
    key TEXT UNIQUE,
    at REAL NOT NULL,
    what TEXT NOT NULL,
    changes TEXT NOT NULL,
    is_undone INTEGER NOT NULL DEFAULT 0
);

ALTER TABLE message ADD COLUMN key TEXT;
CREATE UNIQUE INDEX message_key ON message (key);

-- `contestant` stays the sender, whose key it is.
ALTER TABLE submission ADD COLUMN reassigned_to INTEGER REFERENCES contestant;
ALTER TABLE submission ADD COLUMN is_shown INTEGER NOT NULL DEFAULT 0;
-- If an undo or a retry started its round, the earlier round that this one repeats.
ALTER TABLE submission ADD COLUMN restored_round INTEGER;
