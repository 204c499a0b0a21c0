"""What each heading of the examples asks for."""

from domain.query import Query

# It says nothing of what is wanted, as in "and last week?".
FRAGMENT = "fragment"
# These ask whether one point holds, and not what is said of a subject.
POINTS = ("point", "feared point", "count")
KINDS = {
    "problems": Query("why", polarity="negative"),
    "praise": Query("why", polarity="positive"),
    "neutral": Query("why", polarity="neutral"),
    "summary": Query("summary"),
    "search": Query("search"),
    "point": Query("summary"),
    "feared point": Query("why", polarity="negative"),
    "count": Query("summary", counting=True),
    "survey question": Query("summary", names_question=True),
    "trend": Query("trend"),
    "trend in praise": Query("trend", polarity="positive"),
    "suggestions": Query("suggestions"),
    "questions": Query("questions"),
    "unanswered": Query("questions", unanswered=True),
    "ratings": Query("ratings"),
    "responses": Query("responses"),
    "faults": Query("faults"),
    "urgent": Query("urgent"),
    "detail": Query("why", polarity="negative"),
    FRAGMENT: Query("search"),
    "changes": Query("changes"),
    "changes of run": Query("changes", against="run"),
    "changes of survey": Query("changes", against="survey"),
    "programme": Query("programme"),
    "you said": Query("you_said"),
    "digest": Query("summary", notice="digest"),
    "report": Query("summary", notice="report"),
    "outline": Query("help", notice="outline"),
    "risk": Query("help", notice="risk"),
    "author": Query("help", notice="author"),
    "subgroup": Query("help", notice="subgroup"),
    "two subjects": Query("help", notice="two_subjects"),
    "following": Query("help", notice="following"),
    "beyond": Query("help", notice="beyond"),
    "help": Query("help"),
}
