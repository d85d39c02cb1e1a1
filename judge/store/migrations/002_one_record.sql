-- The rejudge that started the submission's round.
ALTER TABLE submission ADD COLUMN rejudge INTEGER;
UPDATE submission SET rejudge = 0 WHERE round > 1;
-- The round of the overrule that stands, which a rejudge of the whole problem carries forward.
ALTER TABLE submission ADD COLUMN overrule INTEGER;
ALTER TABLE submission ADD COLUMN withdrawn_because TEXT;

UPDATE setting SET key = 'versions' WHERE key = 'problems';

ALTER TABLE judgement RENAME TO old_judgement;

-- The key is what makes a second result for the same round impossible. No row is ever changed.
CREATE TABLE judgement (
    submission INTEGER NOT NULL REFERENCES submission,
    round INTEGER NOT NULL,
    verdict TEXT NOT NULL,
    passed INTEGER NOT NULL,
    total INTEGER NOT NULL,
    -- A fraction, such as 200/3.
    score TEXT NOT NULL,
    judged_at REAL NOT NULL,
    problem_version TEXT NOT NULL,
    sandbox TEXT NOT NULL,
    has_judge_error INTEGER NOT NULL,
    overruled_because TEXT,
    -- The format of `grade`.
    format INTEGER NOT NULL,
    grade TEXT NOT NULL,
    PRIMARY KEY (submission, round)
);

-- released.py defines the functions. Version 1 rejudged at every change of a problem, so only
-- the current round is known to be from the version in force.
INSERT INTO judgement
SELECT j.submission, j.round, verdict, passed, total,
    exact_score(problem, score, passed, total), judged_at,
    CASE WHEN j.round = s.round THEN version_in_force(problem) ELSE '' END,
    '', instr(grade, '"verdict": "JE"') > 0, NULL, 1, grade
FROM old_judgement AS j JOIN submission AS s ON s.id = j.submission;

DROP TABLE old_judgement;

-- In version 1 a problem whose folder had been deleted was still listed, but no longer counted.
UPDATE setting SET value = kept_versions() WHERE key = 'versions';
INSERT INTO setting SELECT 'presented', kept_problems() FROM setting WHERE key = 'presenting';
