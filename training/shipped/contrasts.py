"""Generated sentences in which only a shifter decides the tone.

Written examples show each shifter with a few words. Crossing frames with many words teaches that
the frame matters and the word does not.
"""

import random
from typing import Any

from domain.labels import POLARITIES

Row = dict[str, Any]

ADJECTIVES = {
    1: "good great excellent brilliant wonderful amazing awesome fantastic superb lovely nice fun "
    "enjoyable pleasant helpful useful clear interesting engaging fair perfect outstanding "
    "impressive exciting remarkable terrific beautiful delightful inspiring worthwhile splendid",
    -1: "bad awful terrible horrible dreadful poor boring dull useless confusing unfair annoying "
    "frustrating disappointing unpleasant pointless tedious lousy messy stressful rubbish nasty "
    "painful mediocre ridiculous unhelpful ugly miserable chaotic difficult weird pathetic",
    0: "online weekly optional new French Canadian public digital regional annual local indoors "
    "scheduled printed Japanese national municipal electric seasonal",
}
VERBS = {
    1: "like love enjoy appreciate recommend adore admire value trust cherish",
    -1: "hate dislike dread despise detest loathe resent regret",
    0: "see use attend notice know visit open follow",
}
COURSE_THINGS = {
    "lecture": "classes",
    "lab": "classes",
    "tutorial": "classes",
    "seminar": "classes",
    "course": "course",
    "module": "course",
    "exam": "assessment",
    "assignment": "assessment",
    "textbook": "materials",
    "teaching": "teaching",
    "library": "facilities",
    "website": "technology",
    "syllabus": "content",
}
OTHER_THINGS = "film hotel phone restaurant game concert city novel shop bus app team match museum"
ASIDES = (
    "to be honest",
    "after all these weeks",
    "with everything I have seen since March",
    "speaking as someone who has tried a few",
    "whatever my sister tells you",
    "looking back on it now",
    "having been there on Monday",
)

# A frame, and whether it keeps the tone of its word (1), reverses it (-1) or voids it (0).
# {a} is an adjective, {v} a verb, {x} an adjective of the opposite tone; [] marks the opinion.
FRAMES = (
    ("{t} is [{a}]", 1),
    ("{t} was [really {a}]", 1),
    ("I [{v}] {t}", 1),
    ("{t} is [not {a}]", -1),
    ("{t} [wasn't {a}]", -1),
    ("{t} is [never {a}]", -1),
    ("{t} is [far from {a}]", -1),
    ("I [don't {v}] {t}", -1),
    ("we [did not {v}] {t}", -1),
    ("I [could never {v}] {t}", -1),
    ("[nobody would {v}] {t}", -1),
    ("[no {n} was {a}]", -1),
    ("[nothing about {t} is {a}]", -1),
    ("I [don't think {t} is {a}]", -1),
    ("I [can't say that I {v}] {t}", -1),
    ("I [wouldn't call {t} {a}]", -1),
    ("I [do not believe, {s}, that {t} was {a}]", -1),
    ("I [can't claim, {s}, that we {v}] {t}", -1),
    ("I [wouldn't say, {s}, that {t} is {a}]", -1),
    ("I must say, {s}, that {t} is [{a}]", 1),
    ("I expected {t} to be {a}, [but it wasn't]", -1),
    ("I thought I would {v} {t}, [but I didn't]", -1),
    ("I thought {t} would be {a}, and [it was]", 1),
    ("I assumed {t} would be {x}, but it was [{a}]", 1),
    ("{t} used to be {x}, but now it is [{a}]", 1),
    ("{t} is [{a}] these days, although it used to be {x}", 1),
    ("I used to find {t} {x}; now I [{v}] it", 1),
    ("I [{v}] {t}, even though at first I found it {x}", 1),
    ("I [no longer {v}] {t}", -1),
    ("people say {t} is {x}, but I think it is [{a}]", 1),
    ("I [{v}] {t}, but my friends think it is {x}", 1),
    ("I find {t} [{a}], whereas others call it {x}", 1),
    ("is {t} {a}? [Yes, very]", 1),
    ("was {t} {a}? [Not at all]", -1),
    ("did I {v} {t}? [Yes]", 1),
    ("would I call {t} {a}? [No]", -1),
    ("do we {v} {t}? [Nope]", -1),
    ("is {t} {a}?", 0),
    ("did you {v} {t}?", 0),
    ("if {t} is {a}, let me know", 0),
)


def contrasts(count: int, seed: int) -> list[Row]:
    chooser = random.Random(seed)
    return [_row(chooser) for _ in range(count)]


def _row(chooser: random.Random) -> Row:
    frame, effect = chooser.choice(FRAMES)
    tone = chooser.choice([1, -1] if "{x}" in frame else [1, 1, -1, -1, 0])
    noun = chooser.choice(chooser.choice([list(COURSE_THINGS), OTHER_THINGS.split()]))
    marked = frame.format(
        n=noun,
        t=f"{chooser.choice(['the', 'this', 'that', 'our'])} {noun}",
        a=chooser.choice(ADJECTIVES[tone].split()),
        x=chooser.choice(ADJECTIVES[-tone].split()),
        v=chooser.choice(VERBS[tone].split()),
        s=chooser.choice(ASIDES),
    )
    text = marked.replace("[", "").replace("]", "")
    if effect:
        text += chooser.choice([".", ".", ""])
    sentiment = POLARITIES[tone * effect + 1]
    row: Row = {"text": text[0].upper() + text[1:], "sentiment": sentiment, "opinions": []}
    if sentiment != "neutral" and noun in COURSE_THINGS:
        phrase = row["text"][marked.index("[") : marked.index("]") - 1]
        topic = COURSE_THINGS[noun]
        row["opinions"] = [
            {"phrase": phrase, "target": noun, "polarity": sentiment, "topic": topic}
        ]
    return row
