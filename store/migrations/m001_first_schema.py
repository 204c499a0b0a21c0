"""Database format 1, as released in 0.1.0. It never changes."""

from sqlite_utils import Database

# Days are ISO dates in the institution's zone, and moments are Unix times. `key`, `digest`,
# `thread` and `person` are keyed hashes, or random.
FIRST_SCHEMA = """
CREATE TABLE settings (name TEXT PRIMARY KEY, value NOT NULL) WITHOUT ROWID;

CREATE TABLE courses (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE,
    starts TEXT, ends TEXT, follows TEXT
);

CREATE TABLE surveys (
    id INTEGER PRIMARY KEY,
    course_id INTEGER NOT NULL REFERENCES courses,
    key BLOB NOT NULL,
    title TEXT NOT NULL,
    closed INTEGER NOT NULL,
    last_response REAL NOT NULL DEFAULT 0,
    UNIQUE (course_id, key)
);

CREATE TABLE questions (
    id INTEGER PRIMARY KEY,
    survey_id INTEGER NOT NULL REFERENCES surveys ON DELETE CASCADE,
    key BLOB NOT NULL,
    number INTEGER NOT NULL,
    text TEXT NOT NULL,
    low REAL, high REAL,
    UNIQUE (survey_id, key)
);

-- A response's texts and its ratings are released apart, so each is a row here.
CREATE TABLE responses (
    id INTEGER PRIMARY KEY,
    survey_id INTEGER NOT NULL REFERENCES surveys ON DELETE CASCADE,
    key BLOB NOT NULL,
    part TEXT NOT NULL,
    digest BLOB NOT NULL,
    person INTEGER NOT NULL,
    week TEXT,  -- of an imported response, until it is released
    day TEXT,   -- of its release
    UNIQUE (survey_id, key, part)
);
CREATE INDEX responses_held ON responses (survey_id, part) WHERE day IS NULL;

CREATE TABLE ratings (
    response_id INTEGER NOT NULL REFERENCES responses ON DELETE CASCADE,
    question_id INTEGER NOT NULL REFERENCES questions ON DELETE CASCADE,
    value REAL NOT NULL,
    PRIMARY KEY (response_id, question_id)
) WITHOUT ROWID;
CREATE INDEX ratings_of_question ON ratings (question_id);

CREATE TABLE comments (
    id INTEGER PRIMARY KEY,
    course_id INTEGER NOT NULL REFERENCES courses,
    key BLOB NOT NULL,
    digest BLOB NOT NULL,
    source TEXT NOT NULL,
    person INTEGER NOT NULL,
    day TEXT,  -- null while a survey holds it back
    path TEXT, created REAL, thread INTEGER, place TEXT, url TEXT,
    live INTEGER NOT NULL DEFAULT 0,  -- read within a day of being written
    question_id INTEGER REFERENCES questions ON DELETE CASCADE,
    response_id INTEGER REFERENCES responses ON DELETE CASCADE,
    model TEXT NOT NULL DEFAULT '',
    language TEXT,  -- null until analysed, and where the analysis failed
    sentiment TEXT, score REAL, attention REAL,
    emotions TEXT NOT NULL DEFAULT '',
    flags TEXT NOT NULL DEFAULT '',
    hidden INTEGER NOT NULL DEFAULT 0,  -- by a teacher
    text TEXT NOT NULL,
    UNIQUE (course_id, key)
);
CREATE INDEX comments_by_day ON comments (course_id, day);
CREATE INDEX comments_by_path ON comments (course_id, path) WHERE path IS NOT NULL;
CREATE INDEX comments_by_model ON comments (model, live);
CREATE INDEX comments_of_response ON comments (response_id) WHERE response_id IS NOT NULL;
CREATE INDEX comments_of_question ON comments (question_id) WHERE question_id IS NOT NULL;
CREATE INDEX comments_at_risk ON comments (course_id) WHERE instr(flags, 'wellbeing');
CREATE INDEX comments_unanalysed ON comments (course_id) WHERE language IS NULL;

CREATE TRIGGER comment_leaves_traces AFTER DELETE ON comments BEGIN
    INSERT OR IGNORE INTO settings VALUES ('scrub_due', TRUE);
END;

CREATE TRIGGER edit_leaves_traces AFTER UPDATE OF text ON comments BEGIN
    INSERT OR IGNORE INTO settings VALUES ('scrub_due', TRUE);
END;

CREATE TABLE staff_posts (
    course_id INTEGER NOT NULL REFERENCES courses,
    key BLOB NOT NULL,
    path TEXT, thread INTEGER NOT NULL, created REAL,
    PRIMARY KEY (course_id, key)
) WITHOUT ROWID;
CREATE INDEX staff_posts_by_path ON staff_posts (course_id, path);
CREATE INDEX staff_posts_by_thread ON staff_posts (course_id, thread);

CREATE TABLE sentences (
    id INTEGER PRIMARY KEY,
    comment_id INTEGER NOT NULL REFERENCES comments ON DELETE CASCADE,
    course_id INTEGER NOT NULL,
    start INTEGER NOT NULL,
    sentiment TEXT, act TEXT,
    text TEXT NOT NULL
);
CREATE INDEX sentences_of_comment ON sentences (comment_id);

CREATE TABLE causes (
    id INTEGER NOT NULL UNIQUE,  -- random, so that it tells nothing of who wrote first
    course_id INTEGER NOT NULL REFERENCES courses,
    kind TEXT NOT NULL,
    centre BLOB  -- null when its points have changed
);
CREATE INDEX causes_of_course ON causes (course_id, kind);

-- An opinion, whose kind is its polarity, or a sentence that is a suggestion or a question.
CREATE TABLE points (
    id INTEGER PRIMARY KEY,
    comment_id INTEGER NOT NULL REFERENCES comments ON DELETE CASCADE,
    course_id INTEGER NOT NULL,
    sentence_id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    start INTEGER NOT NULL, end INTEGER NOT NULL,
    topic TEXT, target TEXT, confidence REAL NOT NULL,
    cause_id INTEGER
);
CREATE INDEX points_of_comment ON points (comment_id);
CREATE INDEX points_of_cause ON points (cause_id, course_id);

CREATE TABLE vectors (
    point_id INTEGER PRIMARY KEY REFERENCES points ON DELETE CASCADE,
    vector BLOB NOT NULL
);

CREATE TRIGGER point_leaves_cause AFTER DELETE ON points WHEN old.cause_id IS NOT NULL BEGIN
    UPDATE causes SET centre = NULL WHERE id = old.cause_id;
    DELETE FROM causes WHERE id = old.cause_id
        AND NOT EXISTS (SELECT 1 FROM points WHERE cause_id = old.cause_id);
END;

-- A null polarity says that the span is no opinion.
CREATE TABLE corrections (
    comment_id INTEGER NOT NULL REFERENCES comments ON DELETE CASCADE,
    start INTEGER NOT NULL, end INTEGER NOT NULL,
    polarity TEXT, topic TEXT, target TEXT,
    vector BLOB NOT NULL,
    PRIMARY KEY (comment_id, start, end)
);

CREATE TABLE notes (
    id INTEGER PRIMARY KEY,
    course_id INTEGER NOT NULL REFERENCES courses,
    day TEXT NOT NULL,
    text TEXT NOT NULL
);

CREATE TABLE note_spans (
    note_id INTEGER NOT NULL REFERENCES notes ON DELETE CASCADE,
    comment_id INTEGER NOT NULL REFERENCES comments ON DELETE CASCADE,
    start INTEGER NOT NULL, end INTEGER NOT NULL,
    PRIMARY KEY (comment_id, start, note_id)
) WITHOUT ROWID;
CREATE INDEX note_spans_of_note ON note_spans (note_id);

CREATE TABLE erased_people (person INTEGER PRIMARY KEY);

-- What a sync must not bring back. An import may, where a whole course was erased.
CREATE TABLE tombstones (
    course_id INTEGER NOT NULL REFERENCES courses,
    key BLOB NOT NULL,
    importable INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (course_id, key)
) WITHOUT ROWID;

CREATE TABLE cursors (
    course_id INTEGER NOT NULL REFERENCES courses,
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (course_id, name)
) WITHOUT ROWID;

-- Who has answered a pulse survey, in an order and under a hash that lead to no answer.
CREATE TABLE ballots (key BLOB PRIMARY KEY) WITHOUT ROWID;

-- Holds no text: a message is written afresh for each try.
CREATE TABLE outbox (key TEXT PRIMARY KEY, first_try REAL NOT NULL, sent REAL) WITHOUT ROWID;

CREATE TABLE health (
    course_id INTEGER NOT NULL REFERENCES courses,
    source TEXT NOT NULL,
    last_success REAL, failing_since REAL, problem TEXT,
    PRIMARY KEY (course_id, source)
) WITHOUT ROWID;
"""


def m001_first_schema(db: Database) -> None:
    db.executescript(FIRST_SCHEMA)
    db.table("sentences").enable_fts(
        ["course_id", "text"], create_triggers=True, tokenize="porter unicode61"
    )
