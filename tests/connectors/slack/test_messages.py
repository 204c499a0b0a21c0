import io
import json
import time
import zipfile
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from connectors.files.reader import read_file
from connectors.slack import export
from connectors.slack.export import read_export
from connectors.slack.markup import escape, to_text
from connectors.slack.messages import Channel, to_post
from domain.batch import Post
from domain.errors import BackrowError
from domain.person import Person

TS, LATER = "1700000000.000100", "1700090000.000200"
CHANNEL = Channel(
    "C1",
    "stat101",
    "https://uni.example/",
    frozenset({Person("slack", "UT")}),
    frozenset({Person("slack", "UB")}),
)


def said(text="Too fast", ts=TS, user="U1", **fields):
    return {"type": "message", "user": user, "text": text, "ts": ts, **fields}


@pytest.mark.parametrize(
    ("mrkdwn", "text"),
    [
        ("*way* _too_ ~slow~ fast", "way too slow fast"),
        ("*_so_ bad*, _see <https://a.example/x_y|my_notes>_", "so bad, see my_notes"),
        ("2 * 3 * 4, a*b*c, my_var_name, __init__, ~5 or ~6", None),
        ("ask <@U12> or <@W3|ben>", "ask [name] or [name]"),
        ("<#C1|labs> <#C2> <#C3|>", "#labs #channel #channel"),
        ("<!here|here> <!channel> <!subteam^S1|@tas>", "@here @channel @tas"),
        ("due <!date^1700000000^{date}|14 Nov>", "due 14 Nov"),
        ("<https://a.example/?a=1&amp;copy=2>", "https://a.example/?a=1&copy=2"),
        ("<mailto:a@b.example>", "a@b.example"),
        ("&lt;@U12&gt; p &lt; .05 &amp;lt;", "<@U12> p < .05 &lt;"),
        ("&gt; The lab was great\nNo it was not", "No it was not"),
        ("&gt;10 hours a week\n&gt;:(", ">10 hours a week\n>:("),
        ("`x &lt;- *y* :smile:` fails", "`x <- *y* :smile:` fails"),
        ("```\n&gt; mean(x)\n<@U1>\n``` why", "```\n> mean(x)\n[name]\n``` why"),
        (":simple_smile: :face_palm: :shocked_face_with_exploding_head:", "🙂 🤦 🤯"),
        (":flag-vn: :flag-zz: :female-student: :first_place_medal:", "🇻🇳 :flag-zz: 👩‍🎓 🥇"),
        (":woman-shrugging::skin-tone-4: :v::skin-tone-2: :space:", "🤷🏽‍♀️ ✌🏻 :space:"),
        (":handshake::skin-tone-2-5: :skin-tone-6:", "🤝🏻 🏿"),
        (":+1::skin-tone-3: _so :thinking_face: odd_ :our-logo:", "👍🏼 so 🤔 odd :our-logo:"),
        ("x[1:100:2] at 10:30:45", None),
    ],
)
def test_markup_becomes_what_the_author_wrote(mrkdwn, text):
    assert to_text(mrkdwn) == (text or mrkdwn)


@given(st.text(st.characters(exclude_characters="*_~:`\n")))
def test_escaped_text_comes_back_unchanged(text):
    assert to_text(escape(f"a{text}z")) == f"a{text}z"


@given(st.lists(st.sampled_from([*"*_~`:| \na", "```", "&gt;", "&amp;", ":x:", "<@USECRET>"])))
def test_no_markup_lets_a_user_id_through(pieces):
    assert "USECRET" not in to_text("".join(pieces))


@pytest.mark.parametrize("unit", [" *a", " _:a_a:", "<", ":a", "`", " ~`~`", "&gt;", " *<*>"])
def test_the_longest_message_of_unclosed_markup_is_quick(unit):
    began = time.process_time()
    to_text(unit * (40_000 // len(unit)))
    assert time.process_time() - began < 0.5


def test_a_message_becomes_a_post():
    assert to_post(said(), CHANNEL) == Post(
        key=f"slack/C1/{TS}",
        source="chat",
        text="Too fast",
        author=Person("slack", "U1"),
        created=datetime(2023, 11, 14, 22, 13, 20, 100, UTC),
        thread=f"slack/C1/{TS}",
        place="#stat101",
        url="https://uni.example/archives/C1/p1700000000000100",
        listable=True,
    )


def test_a_staff_reply_belongs_to_its_thread():
    post = to_post(said(ts=LATER, user="UT", thread_ts=TS), CHANNEL)
    assert (post.thread, post.by_staff) == (f"slack/C1/{TS}", True)
    assert post.url.endswith(f"/p1700090000000200?thread_ts={TS}&cid=C1")


@pytest.mark.parametrize("subtype", ["thread_broadcast", "file_share", "me_message"])
def test_people_write_these_subtypes(subtype):
    assert to_post(said(subtype=subtype), CHANNEL).text == "Too fast"


@pytest.mark.parametrize(
    "message",
    [
        *(said(subtype=s) for s in ("channel_join", "bot_message", "tombstone", "not_yet_known")),
        said(bot_id="B1"),
        said(user="USLACKBOT"),
        said("", subtype="file_share"),
        said("&gt; only a quote"),
        said("why so negative, <@UB>?"),
    ],
)
def test_these_are_not_student_speech(message):
    assert to_post(message, CHANNEL) is None


def archive(changes=(), folder=""):
    files = {
        "channels.json": [{"id": "C1", "name": "stat101"}, {"id": "C2", "name": "café"}],
        "groups.json": [{"id": "G1", "name": "tutors"}],
        "dms.json": [{"id": "D1"}],
        "users.json": [
            {"id": "U1", "real_name": "Ana Reyes", "profile": {"display_name": "stats_fan"}},
            {"id": "UT", "real_name": "Tess Marlow", "is_owner": True},
            {"id": "UB", "real_name": "Backrow", "is_bot": True},
        ],
        "stat101/2023-11-14.json": [said(), said("<@UB> help", ts="1700000001.000000")],
        "stat101/2023-11-15.json": [said("Noted", LATER, "UT", thread_ts=TS)],
        "café/2023-11-14.json": [said("Cold", user="UX", user_profile={"real_name": "Guest Lee"})],
        "tutors/2023-11-14.json": [said("Private")],
        "D1/2023-11-14.json": [said("Direct")],
    } | dict(changes)
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as zip_file:
        for name, content in files.items():
            if content is not None:
                text = content if isinstance(content, str) else json.dumps(content)
                zip_file.writestr(folder + name, text)
    return zipfile.ZipFile(data)


def texts(export):
    return [post.text for post in export.batch.posts]


@pytest.mark.parametrize("folder", ["", "My export/"])
def test_an_export_gives_public_channels_with_live_keys_and_names(folder):
    batch = read_export(archive(folder=folder)).batch
    assert [(p.key, p.thread, p.by_staff) for p in batch.posts] == [
        (f"slack/C1/{TS}", f"slack/C1/{TS}", False),
        (f"slack/C1/{LATER}", f"slack/C1/{TS}", True),
        (f"slack/C2/{TS}", f"slack/C2/{TS}", False),
    ]
    assert batch.student_names == {"Ana Reyes", "Guest Lee"}
    assert batch.staff_names == {"Tess Marlow"}


def test_a_private_channel_is_read_when_named_and_a_dm_never():
    assert texts(read_export(archive(), ["#tutors", "C2"])) == ["Private", "Cold"]
    with pytest.raises(BackrowError, match=r"no channel D1\. Its channels are: café, stat101"):
        read_export(archive(), ["D1"])


def test_an_import_accounts_for_every_message_and_channel():
    day = [said(subtype="channel_join"), said("", subtype="file_share"), said(), said()]
    data = archive({"café/2023-11-15.json": day}).fp.getvalue()
    reading = read_file(data, "export.zip")
    assert reading.responses == 3 and reading.notes == [
        "Left out, as another copy of a message: 2 messages.",
        "Left out, as addressed to a bot: 1 message.",
        "Left out, as written by an app or by Slack, such as that someone has joined: 1 message.",
        "Left out, as without words of its own, such as a file or a quotation: 1 message.",
        "Channels that are not read: tutors. Name one with --channel.",
    ]


def test_a_folder_name_without_the_utf8_flag_is_found():
    data = archive({"café/2023-11-14.json": None, "cafXX/2023-11-14.json": [said("Cold")]}).fp
    unflagged = io.BytesIO(data.getvalue().replace(b"cafXX/", "café/".encode()))
    assert texts(read_export(zipfile.ZipFile(unflagged), ["café"])) == ["Cold"]


def test_an_enterprise_export_and_its_deletions():
    batch, *_ = read_export(
        archive(
            {
                "users.json": None,
                "org_users.json": [{"id": "UT", "real_name": "Tess Marlow", "is_admin": True}],
                "stat101/2023-11-14.json": [said()],
                "stat101/2023-11-16.json": [{"subtype": "message_deleted", "deleted_ts": TS}],
            }
        ),
        ["stat101"],
    )
    assert ([post.text for post in batch.posts], batch.deleted) == (["Noted"], [f"slack/C1/{TS}"])
    assert batch.staff_names == {"Tess Marlow"}


@pytest.mark.parametrize("day", ['[{"text": "SECRET', [said(ts="SECRET")], ["SECRET"], "7"])
def test_a_damaged_export_is_refused_without_quoting_it(day):
    with pytest.raises(BackrowError, match="damaged") as refusal:
        read_export(archive({"stat101/2023-11-14.json": day}))
    assert "SECRET" not in str(refusal.value)


def test_another_kind_of_zip_is_refused():
    with pytest.raises(BackrowError, match="not a Slack export"):
        read_export(archive({"channels.json": None}))


@pytest.mark.parametrize("limit", ["MAX_UNPACKED_MB", "MAX_MEMBER_MB"])
def test_only_the_chosen_channels_count_towards_the_size_limit(monkeypatch, limit):
    monkeypatch.setattr(export, limit, 1)
    large = archive({"stat101/2023-11-14.json": " " * 2_000_000})
    assert texts(read_export(large, ["café"])) == ["Cold"]
    with pytest.raises(BackrowError, match="unpacks to more than"):
        read_export(large)
