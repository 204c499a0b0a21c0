"""Understands a question of "how many" as one about a closed question, where one answers it."""

import re

from domain.period import ALL_TIME
from lexicons.stems import WORD, has_any
from lexicons.stopwords import stopwords
from reports.findings.surveys.ratings import with_options
from store.reading.course import CourseReader

COUNTING = re.compile(
    r"(?i)\b(how many|what (per ?cent(age)?|%|share|proportion|fraction))"
    r"( of)?( (the|my|our))?( (students|people|them|class|respondents))?(?!\w)"
)
# These ask for a count of comments.
OF_COMMENTS = re.compile(r"(?i)\b(comment(s|ed)|posts|complain\w*|mention\w*|negative|positive)\b")
# These say how students answered, and not to what.
ANSWERING = re.compile(
    r"(?i)\b((dis)?agree[ds]?|sa(y|id)|th(ink|ought)|f(ind|ound|eel|elt)|cho?ose|picked|answered"
    r"|\w+n['’]t|didnt|dont)\b"
)


def counted_words(reader: CourseReader, text: str) -> tuple[str, ...]:
    """Returns the words of what is to be counted, if a closed question has most of them."""
    if not (counting := COUNTING.search(text)) or OF_COMMENTS.search(text):
        return ()
    rest = ANSWERING.sub(" ", text[counting.end() :]).lower()
    words = tuple(word for word in WORD.findall(rest) if word not in stopwords())
    for rating in reader.ratings(ALL_TIME):
        if words and 2 * sum(has_any(with_options(rating), [word]) for word in words) >= len(words):
            return words
    return ()
