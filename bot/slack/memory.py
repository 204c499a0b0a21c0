"""What the bot keeps in mind for a while, and never stores."""

import asyncio
from collections import defaultdict
from collections.abc import Hashable

from cachetools import TTLCache

from bot.conversation.loop import Asked

HOUR = 3600


class Memory:
    """Recent questions, deliveries already seen, and the locks that keep work in order."""

    def __init__(self) -> None:
        # The last question, by channel and thread, and by channel and person.
        self.threads: TTLCache[Hashable, Asked] = TTLCache(5_000, 7 * 24 * HOUR)
        self.people: TTLCache[Hashable, Asked] = TTLCache(5_000, HOUR)
        # A channel's events take turns, so that an edit never overtakes its message.
        self.turns: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        # One file is read at a time, which bounds the memory that files take.
        self.importing = asyncio.Lock()
        self._seen: TTLCache[Hashable, bool] = TTLCache(50_000, 25 * HOUR)

    def is_new(self, delivery: Hashable) -> bool:
        """Tells whether a delivery is seen for the first time. Slack may repeat any."""
        new = delivery not in self._seen
        self._seen[delivery] = True
        return new

    def forget(self, delivery: Hashable) -> None:
        """Lets a delivery that could not be handled be tried again."""
        self._seen.pop(delivery, None)
