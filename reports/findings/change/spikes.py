"""Finds the complaints that many students have raised within two days."""

from collections import defaultdict
from datetime import date

from reports.findings.change.chance import binomial_tail
from reports.findings.selection import Selection
from store.reading.records import Comment

SPIKE_CHANCE = 1e-4
FEWEST_STUDENTS_IN_A_SPIKE = 5


def spiking_causes(history: Selection, today: date) -> list[int]:
    """Finds the negative causes that surged today or yesterday, in posts read as they came."""
    first = today.toordinal() - 1
    posts = [c for c in history.comments.values() if c.dated and c.source != "survey"]
    opened: dict[str, int] = {}
    for post in posts:
        opened[post.source] = min(post.day, opened.get(post.source, post.day))
    # A source that has just been added has no past to compare with.
    compared = {post.id: post for post in posts if opened[post.source] <= first - 7}
    posts_on: dict[int, list[Comment]] = defaultdict(list)
    for point in history.problems:
        if point.cause_id and point.comment_id in compared:
            posts_on[point.cause_id].append(compared[point.comment_id])

    def is_spike(said: list[Comment]) -> bool:
        now = len({post.person for post in said if post.day >= first and post.live})
        before = len({(post.person, post.day) for post in said if post.day < first})
        share = 2 / (first + 2 - max(opened[post.source] for post in said))
        return (
            now >= FEWEST_STUDENTS_IN_A_SPIKE
            and binomial_tail(now, now + before, share) < SPIKE_CHANCE
        )

    return [cause_id for cause_id, said in posts_on.items() if is_spike(said)]
