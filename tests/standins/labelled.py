"""A tiny invented corpus, labelled for every task, that any method can learn in a second."""

import json
from itertools import product

SUBJECTS = {
    "tutor": ("lecturers", "teaching"),
    "guest speaker": ("lecturers", "teaching"),
    "syllabus": ("curriculum", "content"),
    "reading list": ("curriculum", "content"),
    "projector": ("facilities", "facilities"),
    "library": ("facilities", "facilities"),
}
VERDICTS = {
    "great": ("positive", "joy"),
    "wonderful": ("positive", "joy"),
    "awful": ("negative", "anger"),
    "baffling": ("negative", "confusion"),
}
FRAMES = [
    "the {} was {}",
    "honestly the {} is {} this term",
    "i found our {} {}",
    "so far the {} has been {}",
]


def rows():
    for frame, subject, verdict in product(FRAMES, SUBJECTS, VERDICTS):
        (area, topic), (tone, emotion) = SUBJECTS[subject], VERDICTS[verdict]
        yield {
            "text": frame.format(subject, verdict),
            "sentiment": tone,
            "area": area,
            "emotions": [emotion],
            "opinions": [{"target": subject, "phrase": verdict, "polarity": tone, "topic": topic}],
        }


TRAIN = [row for number, row in enumerate(rows()) if number % 7 > 1]
DEV = [row for number, row in enumerate(rows()) if number % 7 == 0]
TEST = [row for number, row in enumerate(rows()) if number % 7 == 1]


def write(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path
