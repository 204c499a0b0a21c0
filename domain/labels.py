"""The closed vocabularies. A model's outputs are in this order."""

from typing import Literal, get_args

Source = Literal["forum", "chat", "survey"]
Polarity = Literal["negative", "neutral", "positive"]
Act = Literal["opinion", "question", "suggestion", "statement"]
# What a cause is: one thing to change, or one thing that works.
Side = Literal["problem", "praise"]

SOURCES: tuple[Source, ...] = get_args(Source)
POLARITIES: tuple[Polarity, ...] = get_args(Polarity)
ACTS: tuple[Act, ...] = get_args(Act)
SIDES: tuple[Side, ...] = get_args(Side)
SIDE_OF: dict[str | None, Side] = {"negative": "problem", "positive": "praise"}
# The kind of section that lists the causes of each side, and those of questions.
LISTED_AS = {"problem": "negative", "praise": "positive", "question": "question"}
EMOTIONS = ("joy", "anger", "sadness", "fear", "disgust", "surprise", "confusion")
FLAGS = ("abuse", "personal", "wellbeing", "identifying")
AREAS = ("lecturers", "curriculum", "facilities", "others")
AREA_OF_TOPIC = {
    "teaching": "lecturers",
    "support": "lecturers",
    "instructor": "lecturers",
    "classes": "curriculum",
    "content": "curriculum",
    "assessment": "curriculum",
    "difficulty": "curriculum",
    "workload": "curriculum",
    "materials": "curriculum",
    "technology": "facilities",
    "facilities": "facilities",
    "course": "others",
    "university": "others",
}
TOPICS = tuple(AREA_OF_TOPIC)
