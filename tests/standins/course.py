"""A course in a real store, filled without an event loop."""

import csv
import io
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import count

from bot.conversation.asking import find, understand
from bot.service.grouping import group_points
from connectors.files.reader import FileOptions, read_file
from connectors.moodle.forums import post_identity
from domain.batch import Batch, Post
from domain.survey import Option, Question, Response, Survey
from nlp.privacy.masking import Masker
from nlp.workers import Workers
from reports.render.text import as_text
from reports.wording.answers.by_kind import answer_document
from store.reading.course import CourseReader
from store.writing.analyses import pending, save_analyses
from store.writing.imports.records import finish
from store.writing.ingest import ingest
from store.writing.intake import Import
from store.writing.releases import release_due
from tests.standins.model import fake_analyzer

NOW = datetime(2026, 11, 29, 12, tzinfo=UTC)  # a Sunday
_numbers = count()


def post(text, days_ago=0, **fields):
    number = next(_numbers)
    defaults = {
        "key": f"moodle/forum/1/{number}/{number}",
        "source": "forum",
        "author": f"moodle:{1000 + number}",
        "created": NOW - timedelta(days_ago),
        "place": "forum",
    }
    fields = defaults | fields
    if fields["key"].startswith(("moodle/forum/", "file/moodle/")):
        fields["identity"] = post_identity(fields["key"].rpartition("/")[2])
    return Post(text=text, listable=fields["key"].startswith(("moodle/", "slack/")), **fields)


def survey(texts, question="Any comments?", key="survey", **fields):
    responses = [Response(f"{key}/{number}", {0: text}) for number, text in enumerate(texts)]
    return Survey(key, "Mid-term survey", [Question(question)], responses, **fields)


def picks(scores):
    """The choices of a response that gave these numbers, by the question's position."""
    return {at: (f"{score:g}",) for at, score in scores.items()}


def score_of(question, label):
    return next((option.score for option in question.options if option.label == label), None)


def scores_of(survey, response):
    """The scores of a response's answers to scales, by the question's position."""
    scales = {at: q for at, q in enumerate(survey.questions) if q.kind == "scale"}
    given = {at: labels[0] for at, labels in response.choices.items() if at in scales}
    found = {at: score_of(scales[at], label) for at, label in given.items()}
    return {at: score for at, score in found.items() if score is not None}


def with_options(survey):
    """Makes a scale of each question that has `picks` and no options, as a connector would."""
    questions = list(survey.questions)
    for at, question in enumerate(questions):
        labels = {label for response in survey.responses for label in response.choices.get(at, ())}
        if labels and not question.options:
            options = tuple(Option(label, float(label)) for label in sorted(labels, key=float))
            questions[at] = replace(question, kind="scale", options=options)
    return replace(survey, questions=questions)


class StoredCourse:
    def __init__(self, store, name="STAT101"):
        self.store, self.name, self.now = store, name, NOW
        self.workers = Workers(fake_analyzer())

    @property
    def reader(self):
        return CourseReader(self.store, self.name)

    def add(self, *items, imported=False, **batch):
        """Ingests posts and surveys, and does all that follows. Returns how many were new."""
        posts = [item for item in items if isinstance(item, Post)]
        surveys = [with_options(item) for item in items if isinstance(item, Survey)]
        batch = Batch(posts, surveys, **batch)
        mask = Masker(batch.student_names)
        self.imported = Import("file.csv") if imported else None
        added = ingest(self.store, self.name, batch, mask, self.now, imported=self.imported)
        if self.imported:
            finish(self.store, self.imported)
        self.settle()
        return added

    def add_file(self, rows, name="survey.csv", **options):
        """Imports rows of cells as a CSV file, and returns the account of the import."""
        csv.writer(text := io.StringIO()).writerows(rows)
        batch = read_file(text.getvalue().encode(), name, FileOptions(**options)).batch
        self.add(*batch.posts, *batch.surveys, imported=True)
        return self.imported

    def settle(self):
        jobs = pending(self.store, self.workers.version, 10**9)
        analyses = list(self.workers.stream(job.passage for job in jobs))
        save_analyses(self.store, self.workers.version, jobs, analyses)
        release_due(self.store, self.now)
        group_points(self.store, self.workers.version, self.workers.statements)

    def ask(self, question, **options):
        query = understand(self.store, self.name, question, self.now.date())
        return find(self.store, self.name, query, self.now.date(), **options)

    def says(self, question, **options):
        return as_text(answer_document(self.ask(question, **options), self.now.date()))

    def texts(self):
        return [row["text"] for row in self.reader.export()]
