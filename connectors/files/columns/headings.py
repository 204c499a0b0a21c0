"""What a heading says of its column. Patterns are over lower-case words with no punctuation."""

import re
from functools import cache
from typing import Literal

from connectors.files.cells import printable
from connectors.questions.answers import words
from connectors.questions.ladders import is_remark
from lexicons.languages.lists import in_every_language
from lexicons.languages.spelling import unaccented

Role = Literal[
    "email", "user", "name", "first", "last", "identifier", "date", "system", "group",
    "label", "text", "question", "rating", "id", "response", "source", "survey", "thread", "place",
    "staff",
]  # fmt: skip

_ASKED = r"((please )?(enter|write|type|give|provide|state) |what (is|s) )?(your )?"
_WHOSE = (
    r"((student|user|respondent|recipient|participant|submitter|author|sender|sis|university"
    r"|school|college|contact|preferred|display|real) ?)*"
)
_ASIDE = r"( (optional|required|please|if you .*|so .*|leave blank .*))?"
_EVENT = (
    r"(start|end|recorded|completion|submission|submit|creation|created|posted|sent|response"
    r"|last modified|last action)"
)


def _personal(pattern: str) -> str:
    return f"{_ASKED}{_WHOSE}({pattern}){_ASIDE}"


# The first that matches the whole heading decides.
_ROLES: dict[Role, str] = {
    "id": r"((post|message|comment|entry) ?)?id",
    "response": r"(response|respondent|submission)( ?(id|number|no))?",
    "email": _personal(r"e ?mail( ?address)?"),
    "user": r"(student|user|author|sis|sis user|login|sender) ?(id|number|no)|sis login id|"
    + _personal(r"user ?name|(id|matriculation|candidate|roll|registration) (number|no)|net ?id")
    + f"|{_ASKED}(student|university) (id|number){_ASIDE}",
    "first": _personal(r"(first|given) ?name|forename"),
    "last": _personal(r"(last|family) ?name|surname"),
    "name": _personal(r"(full ?|first and last )?name( and surname| ?\d)?")
    + r"|author|user|student|participant|submitter|sender|poster|from|posted by",
    "identifier": _personal(
        r"ip( ?address)?|(tele|mobile )?phone( number)?|mobile|address|(zip|post|postal) ?code|age"
        r"|gender|sex|pronouns|ethnicity|nationality|date of birth|major|year of study|time ?zone"
    )
    + r"|location ?(latitude|longitude|accuracy)|external ?(data ?)?reference|custom data.*"
    r"|(collector|section|section sis|course|group|network) ?(ids?|names?)|token|how old are you"
    r"|(which|what|where)\b.{0,40}\b(are|were) you (\w+ ){0,2}"
    r"(in|from|based|located|assigned( to)?|enrolled( in| on)?|studying|taking|working with)"
    r"( part of .*)?",
    "date": rf"{_EVENT} ?(date|time|at|on)( utc)?|(date|time) (submitted|created|started|modified)"
    r"|time( ?stamp)?|date( ?time)?|submitted( at| on)?|created|modified|posted|sent|ts",
    "system": r"n (in)?correct|attempt|total (score|points)|quiz feedback|duration in seconds"
    r"|response ?(set|type)|distribution ?channel|user ?language|item ?(id|type)|earned ?points"
    r"|number ?of ?(in)?correct|no ?response|points ?possible|overall ?score|elapsed ?time"
    r"|q (recaptcha ?score|relevant ?id.*|url|data ?policy ?violations)|(word|char) ?count",
    "text": r"(free ?|comment |message |review |feedback |answer |response |post )?text"
    r"|(student )?(comments?|feedback|reviews?)|messages?|body|content|post|answers?",
    "question": r"question( text)?|prompt",
    "rating": r"rating|score|stars",
    "source": r"source",
    "survey": r"survey( name| title)?",
    "thread": r"(thread|discussion|conversation)( ?(id|ts|title))?",
    "place": r"place|channel|forum",
    "staff": r"(is |by )?staff|role",
    "group": r"sections?|groups?|team|cohort|class|institution|department|program(me)?|country"
    r"|city|location|campus",
    "label": r"(course|module|instructor|teacher|tutor|lecturer)( code| title| name)?|session|title"
    r"|subject|topic|term|semester|week|year|status|progress|finished|complete|language|grade|url"
    r"|link|sentiment|label|category",
}
_ROLE = re.compile("|".join(f"(?P<{role}>{pattern})" for role, pattern in _ROLES.items()))

# Columns that a tool derives from a question, named after it.
DERIVED = re.compile(
    r"^(points|feedback) - .*\?|\[(score|feedback)\]$|\btiming - (first|last|page|click)"
    r"|display order| - (parent topics|topics|topic sentiment \w+|sentiment( \w+)?|group)$",
    re.IGNORECASE,
)
# LimeSurvey's bookkeeping, and its computed columns. Stored keys count these among the questions.
BOOKKEEPING = re.compile(r"last ?page|start ?language|seed|\{.*\}", re.I)
ASKS_WHO = re.compile(
    r"\byour (\w+ ){0,2}(?:(?P<name>name)|e ?mail|id|phone|contact)\b|\bstudent (id|number)\b"
)
OPEN = re.compile(
    r"\b(comments?|feedback|explain|why|describe|suggestions?|improved?|improvements?|any(thing)?"
    r"|tell us|thoughts|specify|elaborate|words|free text|change|like[d]? (most|best|least)"
    r"|what (did|do|would|should|could|was|were|went|worked|works|is working|else|helped))\b"
    r"|^((dis)?liked?|valuable|best|worst|strengths?|weakness(es)?|pros|cons"
    r"|start|stop|continue|keep)$"
)
_INVITES = re.compile(
    r"^(q?\d+ )?(please )?(describe|tell us|let us know|comment on|list|name (one|two|three))\b"
    r"|\b(share|explain|write|give|leave|provide|add|enter)\b.{0,20}\b(your|any) (\w+ )?"
    r"(comments?|feedback|thoughts|suggestions?|answers?|opinions?|views?|choice)\b"
)
_ASKED_BY_A_STUDENT = re.compile(
    r"(can|could|may|do|will|should) (i|we)\b|(i|my)\b|(why|when|where|will|can) (?!.*\byour?\b)"
)
CLOSED = re.compile(
    r"^(which|who|when|how (many|much|often|long)|to what extent"
    r"|do|did|have|are|were|would|will|is|was|has) (?!.*\b(any|anything|why|explain|describe)\b)"
    r"|\b(select|choose|tick|check all|pick)\b"
)
# Numbers under these are amounts.
COUNTED = re.compile(
    r"\bhow (many|old|long)\b|^(number of|hours|minutes|count)\b"
    r"|\b(in|many|number of) (hours|minutes)\b|^(?!office)\w+ (hours|minutes)$"
    r"|\b(hours|times|days) (per|a|spent)\b|\b(wie viele|combien|cu[aá]nt[oa]s|hoeveel|berapa)\b"
)
# Numbers under these only stand for options.
CODED = re.compile(r"^(which|select|choose|what (is your|year)|year|week|semester)\b|\brank")


def role_of(heading: str) -> Role | None:
    """What the whole heading says that its column holds, if it is no question."""
    said = words(heading[:200])
    match = _ROLE.fullmatch(said) or _role_in_other_languages().fullmatch(unaccented(said))
    return match.lastgroup if match else None  # type: ignore[return-value]


@cache
def _role_in_other_languages() -> re.Pattern[str]:
    roles = in_every_language("headings").items()
    return re.compile("|".join(f"(?P<{role}>{unaccented(pattern)})" for role, pattern in roles))


def is_heading(line: str, short_is_enough: bool) -> bool:
    """Whether a line above some comments asks for them, rather than being one of them."""
    asks = words(line)
    if len(line) > 300 or re.search(r"\d{5}|@", line):
        return False
    if role_of(line) or line.startswith("#") or _INVITES.search(asks):
        return True
    if line.rstrip("*) ").endswith(("?", "？", ":")) or re.search(r"\? ?\(.*\)$", line):
        return not _ASKED_BY_A_STUDENT.match(asks)
    if len(asks.split()) > 4 or len(line) >= 40 or line.endswith((".", "!", "。")):
        return False
    if re.search(r"(comments|feedback|survey)$", asks) and not is_remark(line):
        return True
    return short_is_enough and not is_remark(line)


def question_text(heading: str) -> str:
    """Without the ids and labels that Canvas and Moodle put first, and Qualtrics last."""
    heading = printable(heading)
    if short_name := re.fullmatch(r"Q\d\d+_(.*[^\W\d].*)", heading):
        return short_name[1].replace("->", ": ").replace("_", " ")
    return re.sub(r"^\d{3,}: |^\([\w.-]+\) (?=\S)| - (Selected Choice|Text)$| ?\*$", "", heading)
