"""Keeps every closed question with its options, and which import brought each thing."""

from sqlite_utils import Database

CHANGES = [
    """CREATE TABLE imports (
        id INTEGER PRIMARY KEY AUTOINCREMENT,  -- so that an old Undo button finds no later import
        course_id INTEGER NOT NULL REFERENCES courses,
        file TEXT NOT NULL,
        day TEXT,  -- null for one from format 1
        responses INTEGER NOT NULL DEFAULT 0,  -- that were new, as are its posts
        posts INTEGER NOT NULL DEFAULT 0,
        changed INTEGER NOT NULL DEFAULT 0  -- known ones that it edited or added answers to
    )""",
    # The responses and posts that a file repeated. They pass to it if their own import is undone.
    """CREATE TABLE repeats (
        key BLOB NOT NULL,
        import_id INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
        PRIMARY KEY (key, import_id)
    ) WITHOUT ROWID""",
    "CREATE INDEX repeats_of_import ON repeats (import_id)",
    # Each address, id and name that a file had for a person, as keyed hashes.
    """CREATE TABLE aliases (
        alias INTEGER NOT NULL, person INTEGER NOT NULL, PRIMARY KEY (alias, person)
    ) WITHOUT ROWID""",
    "ALTER TABLE comments ADD COLUMN import_id INTEGER",
    "ALTER TABLE staff_posts ADD COLUMN import_id INTEGER",
    "ALTER TABLE surveys ADD COLUMN imported INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE surveys ADD COLUMN unjoined INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE surveys ADD COLUMN first_day TEXT",
    "ALTER TABLE questions ADD COLUMN kind TEXT NOT NULL DEFAULT 'text'",
    "ALTER TABLE questions ADD COLUMN good_end TEXT",
    "ALTER TABLE questions ADD COLUMN low_label TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE questions ADD COLUMN high_label TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE questions ADD COLUMN follows INTEGER",
    # Keyed hashes by which a later export's rows are recognised.
    "ALTER TABLE responses ADD COLUMN row_mark BLOB",
    "ALTER TABLE responses ADD COLUMN id_mark BLOB",
    "ALTER TABLE responses ADD COLUMN time_mark BLOB",
    "ALTER TABLE responses DROP COLUMN digest",
    """CREATE TABLE options (
        id INTEGER PRIMARY KEY,
        question_id INTEGER NOT NULL REFERENCES questions ON DELETE CASCADE,
        label TEXT NOT NULL,
        position INTEGER NOT NULL,
        score REAL,
        agrees INTEGER NOT NULL DEFAULT 0,
        offered INTEGER NOT NULL DEFAULT 0,  -- by a live form, so shown though nobody chose it
        UNIQUE (question_id, label)
    )""",
    """CREATE TABLE picks (
        response_id INTEGER NOT NULL REFERENCES responses ON DELETE CASCADE,
        option_id INTEGER NOT NULL REFERENCES options ON DELETE CASCADE,
        place INTEGER NOT NULL,  -- in a ranking, from 1; otherwise 1
        day TEXT,  -- null until five students' answers to its question can come out together
        import_id INTEGER,
        PRIMARY KEY (response_id, option_id)
    ) WITHOUT ROWID""",
    "CREATE INDEX picks_of_option ON picks (option_id, day, place)",
    "CREATE INDEX picks_held ON picks (response_id) WHERE day IS NULL",
]

IS_PULSE = "title GLOB 'Pulse of [0-9]* [A-Z]??'"
# Format 1 kept a rating's score alone, which becomes its label. Only files and pulses were closed.
CONVERSIONS = [
    """INSERT INTO options (question_id, label, position, score)
    SELECT DISTINCT question_id, printf('%.15g', value), 0, value FROM ratings""",
    "UPDATE questions SET kind = 'scale' WHERE id IN (SELECT question_id FROM ratings)",
    """UPDATE questions SET follows = (
        SELECT id FROM questions earlier WHERE survey_id = questions.survey_id
        AND number = questions.number - 1 AND instr(questions.text, earlier.text || ' ') = 1)""",
    f"UPDATE surveys SET imported = closed AND NOT {IS_PULSE}",
    f"""UPDATE options SET label = iif(score = 1, '1 (badly)', '5 (very well)')
    WHERE score IN (1, 5) AND question_id IN (
        SELECT q.id FROM questions q JOIN surveys s ON s.id = survey_id WHERE {IS_PULSE})""",
    """UPDATE responses SET row_mark = key
    WHERE survey_id IN (SELECT id FROM surveys WHERE imported)""",
    """INSERT INTO imports (id, course_id, file, responses)
    SELECT s.id, course_id, title, count(DISTINCT r.key)
    FROM surveys s JOIN responses r ON survey_id = s.id WHERE imported GROUP BY s.id""",
    """UPDATE comments SET import_id = survey_id FROM responses r
    WHERE r.id = response_id AND survey_id IN (SELECT id FROM imports)""",
    """INSERT INTO picks (response_id, option_id, place, day, import_id)
    SELECT r.id, o.id, 1, r.day, i.id FROM ratings a JOIN responses r ON r.id = response_id
    JOIN options o ON o.question_id = a.question_id AND score = value
    LEFT JOIN imports i ON i.id = survey_id""",
    "DROP TABLE ratings",
    "CREATE INDEX comments_of_import ON comments (import_id) WHERE import_id IS NOT NULL",
]


def m003_whole_surveys(db: Database) -> None:
    for statement in CHANGES + CONVERSIONS:
        db.execute(statement)
    _hold_unshown_picks(db)


def _hold_unshown_picks(db: Database) -> None:
    """Holds back a live survey's last few answers to a question, which format 1 did not show."""
    unshown: dict[int, list[tuple[str, int]]] = {}
    for question, day, answers in db.execute(
        """SELECT question_id, day, count(*) FROM picks JOIN options o ON o.id = option_id
        JOIN questions q ON q.id = question_id JOIN surveys s ON s.id = survey_id
        WHERE day IS NOT NULL AND NOT closed GROUP BY question_id, day ORDER BY day"""
    ).fetchall():
        days = [*unshown.get(question, []), (day, answers)]
        unshown[question] = days if sum(answers for _, answers in days) < 5 else []
    for question, days in unshown.items():
        for day, _ in days:
            db.execute(
                """UPDATE picks SET day = NULL WHERE day = :day
                AND option_id IN (SELECT id FROM options WHERE question_id = :question)""",
                {"question": question, "day": day},
            )
