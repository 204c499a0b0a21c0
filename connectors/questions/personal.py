"""Tells questions about the student, such as age, gender or team, from those about the course."""

import re
from collections.abc import Collection

from connectors.questions.answers import words
from connectors.questions.ladders import rank
from connectors.questions.scales import closed_question

# Any closed question that speaks of these is about the student, unless it rates something.
_PRIVATE = re.compile(
    r"\b(age|how old|born|birth\w*|gender|sex|sexual\w*|lgbt\w*|transgender|pronouns|ethnic\w*|race"
    r"|racial|hispanic|indigenous|minority|underrepresented|nationality|citizen\w*|country|origin"
    r"|disab\w+|impairment|neurodiver\w+|(health|medical) conditions?|accommodations|religio\w+"
    r"|marital|pregnan\w+|carer|caring responsibilities|veteran|income|first gen\w*"
    r"|first in (your|my) family|learning (difference|difficulty)|dyslexi\w+|adhd|autis\w+"
    r"|identify (as|with)|employment|highest (\w+ )?(degree|level|education|qualification)"
    r"|(first|native|home) language|native \w+ speaker|mother tongue|(international|mature) student"
    r"|edad|sexo|g[eé]nero|nacionalidad|discapacidad|idade|âge|sexe|genre|nationalité|handicap|età"
    r"|sesso|genere|geschlecht|wie alt|leeftijd|geslacht|wiek|płeć|cinsiyet\w*|yaş\w*|возраст"
    r"|jenis kelamin|usia|umur|giới tính|tuổi)\b|^alter$|^пол$|性别|性別|年龄|年齢|성별"
)
# These say who a student is only when they are the very thing asked for.
_BELONGING = (
    r"(team|group|section|cohort|class|campus|school|college|faculty|department|institution|major"
    r"|university|organi[sz]ation|affiliation|employer|company|job|occupation|profession|position"
    r"|role|career stage|programm?e?|degree|discipline|(field|year|level|area) of study|year|status"
    r"|standing|gpa|nickname|tutor|ta|instructor|teacher|lecturer|city|region|state|location"
    r"|grupo|equipo|carrera|turma|groupe|équipe|filière|gruppen?|studiengang|fachsemester|kelas"
    r"|prodi|program studi|jurusan|lớp|sınıf\w*|bölüm\w*)s?( (name|number|no|id|title|level))?"
)
_ASKS_WHERE_THEY_BELONG = re.compile(
    rf"^(\w+ ){{0,2}}{_BELONGING}$"
    rf"|\b(what|which|who|select|choose|enter|indicate|state)\b.{{0,40}}"
    rf"\byour (\w+ ){{0,2}}{_BELONGING}"
    r"( (at|in|of|or|for) .*)?$"
    rf"|\b(what|which) (\w+ ){{0,2}}{_BELONGING} (of \w+ )?(are|were|do|did) you"
    r" (in|from|at|on|have|belong|work|study|attend|hold|teach|\w+ing|enrolled|assigned|part)\b"
    r"|\bwhat do you do( for (a living|work))?$|\bwhere do you (work|live)$"
    r"|\bdescribes? you$|\bbest describes you\b|^(are you|i am) an? "
)
_RATES = re.compile(r"\b(rate|rating|scale|how|opinion|think|like|favou?rite|overall|feedback)\b")
_NUMBERED = re.compile(
    r"\b(year|group|team|section|cohort|grupo|groupe|gruppe|fachsemester|your)\b"
)
_SEXES = re.compile(
    r"(fe)?male|(wo)?man|non ?binary|masculin[oe]?|fem[ei]nin[oe]|féminin|hombre|mujer|homme|femme"
    r"|männlich|weiblich|vrouw|laki laki|perempuan|nữ|男性?|女性?"
)
_KINDS_OF_STUDENT = re.compile(
    r"(\d(st|nd|rd|th)|first|second|third|fourth|final) year|year \d|freshman|sophomore|junior"
    r"|senior|(under|post)?graduate( student)?|(home|domestic|international)( student)?"
    r"|(white|caucasian|black|asian|hispanic|latin[oax]|african|arab)( .*)?"
)
_BAND = re.compile(r"(\d\d) ?[-–] ?\d\d( \w+)*")


def is_about_student(text: str, labels: Collection[str] = ()) -> bool:
    """Whether a closed question, with these options, asks who the student is."""
    asked = words(text)
    if _describe_people(labels):
        return True
    question = closed_question(text, labels)
    if question.kind == "scale":
        is_worded = question.good_end or any(question.end_labels) or rank(labels)
        if is_worded or _RATES.search(asked):
            return is_private(text) and bool(re.match(r"how old|i (am|identify|consider)\b", asked))
        # Bare numbers rate a "Tutor", and only say which "Group" or "Year".
        return is_private(text) or (asks_where_they_belong(text) and bool(_NUMBERED.search(asked)))
    if is_private(text) or asked.startswith(("are you a ", "are you an ")):
        return True
    return not rank(labels) and asks_where_they_belong(text)


def _describe_people(labels: Collection[str]) -> bool:
    """Whether these options are sexes, origins, years of study or ages, under any question."""
    said = [words(label) for label in labels]
    groups = sum(bool(_KINDS_OF_STUDENT.fullmatch(label)) for label in said)
    bands = [int(band[1]) for label in labels if (band := _BAND.fullmatch(label))]
    are_ages = len(bands) > 1 and 16 <= min(bands) <= 19
    return are_ages or groups > 1 or {"m", "f"} <= {*said} or any(map(_SEXES.fullmatch, said))


def is_private(text: str) -> bool:
    """Whether it speaks of age, gender, origin, disability or the like."""
    return bool(_PRIVATE.search(words(text)))


def asks_where_they_belong(text: str) -> bool:
    """Whether it asks for a student's team, year, job or the like."""
    asked = words(text[:300])
    return not _RATES.search(asked) and bool(_ASKS_WHERE_THEY_BELONG.search(asked))
