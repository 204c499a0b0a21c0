import random
import time
from contextlib import aclosing
from datetime import UTC, datetime, timedelta

import pytest

from connectors.slack.client import SlackError
from domain.batch import Batch
from tests.standins import slack_fixtures
from tests.standins.slack_fixtures import ANA, BEN, CLASS, STAFF, TEACHER

fake, slack = slack_fixtures.fake, slack_fixtures.slack


def ago(days):
    return datetime.now(UTC) - timedelta(days=days)


class Mirror:
    """Applies batches as `domain.batch` says that ingest does."""

    def __init__(self, slack):
        self.slack, self.posts, self.cursor = slack, {}, {}

    @property
    def texts(self):
        return sorted(post.text for post in self.posts.values())

    def apply(self, batch):
        self.posts |= {post.key: post for post in batch.posts}
        gone = set(batch.deleted)
        for listing in batch.listings:
            gone |= {
                key
                for key, post in self.posts.items()
                if key.startswith(listing.prefix)
                and key not in listing.keys
                and listing.since <= post.created < listing.until
            }
        self.posts = {key: post for key, post in self.posts.items() if key not in gone}
        self.cursor |= batch.cursor

    async def sync(self, full=False, since=None, stop_after=None):
        batches = []
        reading = self.slack.read(CLASS, STAFF, dict(self.cursor), full=full, since=since)
        async with aclosing(reading):
            async for batch in reading:
                self.apply(batch)
                batches.append(batch)
                if len(batches) == stop_after:
                    break
        return batches

    async def hear(self, event):
        batch = await self.slack.event_batch(event, STAFF)
        self.apply(batch)
        return batch


@pytest.fixture
def mirror(slack):
    return Mirror(slack)


def thread(fake, name, days, replies=1):
    ts = fake.add_message(ANA, CLASS, name, at=ago(days))
    for n in range(replies):
        fake.add_message(BEN, CLASS, f"{name}.{n}", thread_ts=ts, at=ago(days - 0.1))
    return ts


async def test_a_backfill_follows_short_pages_and_threads_and_gives_each_post_once(fake, mirror):
    fake.page_size = 2
    parent = thread(fake, "a", 9, replies=3)
    fake.add_message(BEN, CLASS, "loud", thread_ts=parent, subtype="thread_broadcast", at=ago(8))
    for name in "bcd":
        thread(fake, name, 5, replies=0)
    fake.add_message(BEN, CLASS, "joined", subtype="channel_join")
    await fake.mention(ANA, CLASS, "what do you read?")
    batches = await mirror.sync()
    texts = sorted(post.text for batch in batches for post in batch.posts)
    assert texts == ["a", "a.0", "a.1", "a.2", "b", "c", "d", "loud"]
    assert all(key.startswith(f"slack/{CLASS}/") for key in mirror.cursor)
    for batch in filter(lambda batch: batch.posts, batches):
        assert batch.student_names == {"Ana Reyes", "Ben Okoro"}
        assert batch.staff_names == {"Tess Marlow"}
    assert not fake.called("users.info")


async def test_a_quiet_channel_costs_one_page_and_no_thread(fake, mirror):
    thread(fake, "a", 9)
    await mirror.sync()
    fake.calls.clear()
    assert [batch.posts for batch in await mirror.sync()] == [[]]
    assert [method for method, _ in fake.calls] == ["auth.test", "conversations.history"]


async def test_catching_up_finds_a_late_reply_an_edit_and_a_tombstone(fake, mirror):
    old, edited, deleted = (thread(fake, name, 60) for name in "abc")
    fake.clock = lambda: time.time() - 2 * 3600
    await mirror.sync()
    fake.clock = time.time
    await fake.say(BEN, CLASS, "late", thread_ts=old)
    await fake.say(BEN, CLASS, "new")
    await fake.edit(CLASS, edited, "B")
    await fake.delete(CLASS, deleted)
    await mirror.sync()
    assert mirror.texts == ["B", "a", "a.0", "b.0", "c.0", "late", "new"]


async def test_a_frequent_sync_asks_for_recent_messages_and_a_daily_one_for_all(fake, mirror):
    now = time.time() - 25 * 3600
    fake.clock, fake.page_size = lambda: now, 5
    old = [thread(fake, "old", days) for days in range(20, 60)]
    recent = thread(fake, "recent", 2)
    await mirror.sync()
    fake.calls.clear()
    now += 600
    for parent in (old[0], recent):
        fake.add_message(BEN, CLASS, "late", thread_ts=parent)
    fake.add_message(BEN, CLASS, "new")
    await mirror.sync()
    [asked] = fake.called("conversations.history")
    assert float(old[0]) < float(asked["oldest"]) < float(recent) < float(asked["latest"])
    assert (mirror.texts.count("late"), mirror.texts.count("new")) == (1, 1)
    for _ in range(24):
        now += 3599
        await mirror.sync()
    assert mirror.texts.count("late") == 2


async def test_a_failed_backfill_resumes_without_reading_a_thread_again(fake, mirror):
    for days, name in enumerate("abcd", 1):
        thread(fake, name, days)
    fake.fail("conversations.replies", 503, after=2, times=4)
    with pytest.raises(SlackError):
        await mirror.sync()
    assert mirror.texts == ["a", "a.0", "b", "b.0"]
    fake.calls.clear()
    await fake.say(ANA, CLASS, "meanwhile")
    await mirror.sync()
    assert len(mirror.texts) == 9
    assert len(fake.called("conversations.replies")) == 2


async def test_a_full_read_finds_deletions_and_edited_replies(fake, mirror):
    oldest, parent = thread(fake, "a", 9, replies=0), thread(fake, "b", 5, replies=2)
    newest = await fake.say(ANA, CLASS, "c")
    await mirror.sync()
    first, second = (reply["ts"] for reply in fake.channels[CLASS].replies(parent))
    for ts in (oldest, first, newest):
        await fake.delete(CLASS, ts)
    await fake.edit(CLASS, second, "changed")
    await mirror.sync(full=True)
    assert mirror.texts == ["b", "changed"]


@pytest.mark.parametrize("slack_is_behind", [0, 600])
async def test_a_message_that_arrives_during_a_full_read_survives(fake, mirror, slack_is_behind):
    fake.clock = lambda: time.time() - slack_is_behind
    parent = thread(fake, "a", 9)

    async def interrupt():
        for thread_ts in (None, parent):
            await fake.say(BEN, CLASS, "live", thread_ts=thread_ts)
            await mirror.hear(fake.events[-1])

    fake.after("conversations.replies", interrupt)
    assert (await mirror.sync(full=True))[-1].listings
    assert mirror.texts == ["a", "a.0", "live", "live"]


async def test_what_the_free_plan_hides_is_not_deleted(fake, mirror):
    hidden = thread(fake, "a", 100, replies=0)
    thread(fake, "b", 50, replies=0)
    fake.add_message(BEN, CLASS, "reply to a", thread_ts=hidden, at=ago(20))
    recent = thread(fake, "c", 5, replies=0)
    await mirror.sync()
    fake.visible_since = ago(90)
    await fake.delete(CLASS, recent)
    await mirror.sync(full=True)
    assert mirror.texts == ["a", "b", "reply to a"]
    fake.visible_since = ago(0)
    await mirror.sync(full=True)
    assert mirror.texts == ["a", "b", "reply to a"]


async def test_a_read_with_a_gap_deletes_nothing(fake, mirror):
    thread(fake, "a", 9)
    await mirror.sync()
    fake.fail("conversations.replies", "thread_not_found")
    await mirror.sync(full=True)
    fake.channels[CLASS].members.remove(fake.bot)
    with pytest.raises(SlackError, match="/invite"):
        await mirror.sync(full=True)
    assert mirror.texts == ["a", "a.0"]


async def test_nothing_before_since_is_read_or_deleted(fake, mirror):
    thread(fake, "last term", 200)
    fake.add_message(BEN, CLASS, "this term", thread_ts=thread(fake, "old", 100), at=ago(3))
    since = ago(30)
    batches = await mirror.sync(full=True, since=since)
    assert mirror.texts == ["this term"]
    assert batches[-1].listings[0].since == since
    assert len(fake.called("conversations.replies")) == 1


@pytest.mark.parametrize("fault", [429, 500, 502, "drop", "internal_error"])
async def test_reads_are_tried_again(fake, mirror, fault):
    thread(fake, "a", 9)
    for method in ("auth.test", "conversations.history", "conversations.replies", "users.list"):
        fake.fail(method, fault, times=2)
    await mirror.sync()
    assert mirror.texts == ["a", "a.0"]


async def test_a_backfill_waits_out_the_rate_limit(fake, mirror, clock):
    for n in range(55):
        thread(fake, f"t{n}", 9)
    await mirror.sync()
    assert len(mirror.texts) == 110
    assert 60 <= clock.seconds < 120
    assert len(fake.called("conversations.replies")) <= 56


async def test_live_events_give_what_history_gives(fake, mirror):
    parent = await fake.say(ANA, CLASS, "first")
    await fake.say(TEACHER, CLASS, "answer", thread_ts=parent)
    edited, deleted, emptied = [await fake.say(BEN, CLASS, text) for text in "xyz"]
    await fake.edit(CLASS, edited, "*better* :smile:")
    await fake.edit(CLASS, emptied, "&gt; z")
    await fake.delete(CLASS, deleted)
    await fake.delete(CLASS, parent)
    await fake.dm(ANA, "between us")
    for event in fake.events:
        await mirror.hear(event)
    from_history = Mirror(mirror.slack)
    await from_history.sync()
    assert mirror.texts == ["answer", "better 😄"]
    assert mirror.posts == from_history.posts


async def test_an_unfurl_changes_nothing(fake, mirror):
    await fake.unfurl(CLASS, await fake.say(ANA, CLASS, "see <https://a.example>"))
    assert await mirror.hear(fake.events[-1]) == Batch()


async def test_a_newcomer_is_named_and_a_stranger_breaks_nothing(fake, mirror):
    await fake.say("UOUTSIDER", CLASS, "hello")
    assert (await mirror.hear(fake.events[-1])).posts
    await fake.say(fake.add_user("Cy Newman"), CLASS, "hello")
    assert "Cy Newman" in (await mirror.hear(fake.events[-1])).student_names


@pytest.mark.parametrize("seed", range(8))
async def test_any_run_of_changes_and_broken_reads_ends_as_the_channel_is(
    fake, mirror, clock, seed
):
    rng, fake.page_size = random.Random(seed), 3
    # An hour behind and catching up, so that most messages are older than the reader's overlap.
    now = time.time() - 3600
    fake.clock = lambda: now
    said = {}
    for step in range(40):
        now += 80
        parents = [ts for ts, m in fake.channels[CLASS].messages.items() if "thread_ts" not in m]
        action = rng.choice(["say", "say", "reply", "reply", "edit", "delete", "read"])
        if action == "read":
            await mirror.sync(full=rng.random() < 0.3, stop_after=rng.randint(1, 3))
        elif action == "edit" and said:
            said[ts := rng.choice(list(said))] = f"edit {step}"
            await fake.edit(CLASS, ts, said[ts])
        elif action == "delete" and said:
            del said[ts := rng.choice(list(said))]
            await fake.delete(CLASS, ts)
        else:
            parent = rng.choice(parents) if action == "reply" and parents else None
            said[await fake.say(ANA, CLASS, f"say {step}", thread_ts=parent)] = f"say {step}"
    now += 80
    await mirror.sync()
    assert {f"slack/{CLASS}/{ts}" for ts in said} <= mirror.posts.keys()
    await mirror.sync(full=True)
    assert mirror.texts == sorted(said.values())
