"""The tokens that the large model has used, and what last went wrong with it."""

from datetime import date
from typing import NamedTuple

from store.database import Store
from store.settings import remove_setting, save_setting, settings


class LlmUse(NamedTuple):
    tokens_today: int
    tokens_in_all: int
    problem: str | None


def llm_use(store: Store, today: date) -> LlmUse:
    query = "SELECT total(iif(day = :day, tokens, 0)), total(tokens) FROM llm_use"
    of_today, in_all = store.execute(query, {"day": today.isoformat()}).fetchone()
    return LlmUse(int(of_today), int(in_all), settings(store, "llm/").get("problem"))


def add_tokens(store: Store, today: date, tokens: int) -> None:
    store.execute(
        """INSERT INTO llm_use (day, tokens) VALUES (:day, :tokens)
        ON CONFLICT DO UPDATE SET tokens = tokens + :tokens""",
        {"day": today.isoformat(), "tokens": tokens},
    )


def record_problem(store: Store, problem: str | None) -> None:
    """Notes what stopped the latest reading, or with None that nothing did."""
    if problem:
        save_setting(store, "llm/problem", problem)
    else:
        remove_setting(store, "llm/problem")
