"""The Slack stand-in's Web API: one method here for each of Slack's, with `_` for the dot."""

import json

from tests.standins.slack_blocks import block_errors, view_errors
from tests.standins.slack_state import BOT, BOT_ID, TEAM, Refusal, Shown, Workspace

# Calls allowed in a minute; for chat.postMessage, in each channel.
RATES = {
    "users.list": 20,
    "chat.postMessage": 60,
    **dict.fromkeys(("conversations.history", "conversations.replies", "conversations.info"), 50),
    **dict.fromkeys(("conversations.open", "users.conversations", "apps.connections.open"), 50),
    **dict.fromkeys(("chat.update", "chat.delete"), 50),
    **dict.fromkeys(("auth.test", "users.info", "conversations.members", "files.info"), 100),
    **dict.fromkeys(("views.open", "views.push", "views.update", "views.publish"), 100),
    **dict.fromkeys(("files.getUploadURLExternal", "files.completeUploadExternal"), 100),
    "chat.postEphemeral": 100,
}


def on(value):
    return value in (True, "1", "true")


def parsed(value):
    return json.loads(value) if isinstance(value, str) else value


class WebApi(Workspace):
    def __init__(self, scopes):
        super().__init__()
        self.url = ""
        self.scopes = set(scopes)
        # Slack may send a page shorter than was asked for.
        self.page_size = 100
        # As on the free plan, hides whatever is older than this datetime.
        self.visible_since = None
        # How many posts are refused before an uploaded image is ready.
        self.image_delay = 0
        self.trigger_seconds = 3
        self.triggers = {}
        self.modals = {}

    def posted(self, conversation, message):
        """Called for each message of the bot's."""

    def show(self, kind, body, channel=None, user=None, data=b""):
        if channel and self.channels[channel].kind == "im":
            [user] = self.channels[channel].members - {BOT}
        self.shown.append(Shown(kind, body, channel, user, data))

    def need_scope(self, scope):
        if scope not in self.scopes:
            raise Refusal("missing_scope", needed=scope, provided=",".join(sorted(self.scopes)))

    def conversation(self, id, access=None, *, joined=False):
        found = self.channels.get(id)
        if not found or (found.kind != "channel" and BOT not in found.members):
            raise Refusal("channel_not_found")
        if access:
            self.need_scope(f"{found.scope}:{access}")
        if joined and BOT not in found.members:
            raise Refusal("not_in_channel")
        return found

    def writable(self, id):
        self.need_scope("chat:write")
        found = self.conversation(self.dm_channel(id) if id in self.users else id, joined=True)
        if found.archived:
            raise Refusal("is_archived")
        if found.restricted:
            raise Refusal("restricted_action")
        return found

    def user(self, id):
        if id not in self.users:
            raise Refusal("user_not_found")
        return self.users[id]

    def page(self, field, items, args, key=None):
        """A cursor names the next item, so that it survives arrivals."""
        names = [item[key] if key else item for item in items]
        if args.get("cursor") and args["cursor"] not in names:
            raise Refusal("invalid_cursor")
        start = names.index(args["cursor"]) if args.get("cursor") else 0
        end = start + min(int(args.get("limit", 100)), self.page_size)
        following = names[end] if end < len(names) else ""
        more = {"has_more": bool(following), "response_metadata": {"next_cursor": following}}
        return {field: items[start:end], **more}

    def visible(self, message):
        return not self.visible_since or float(message["ts"]) >= self.visible_since.timestamp()

    def listed(self, conversation, messages, args):
        answer = self.page("messages", messages, args, "ts")
        answer["messages"] = conversation.shown(answer["messages"])
        for message in answer["messages"]:
            if "metadata" in message and not on(args.get("include_all_metadata")):
                message["metadata"] = {"event_type": message["metadata"]["event_type"]}
        return answer

    def file_ready(self, id):
        file = self.files.get(id, {})
        file["tries"] = file.get("tries", 0) + 1
        is_image = file.get("data", b"").startswith((b"\x89PNG", b"\xff\xd8", b"GIF8"))
        return file.get("complete") and is_image and file["tries"] > self.image_delay

    def content(self, args):
        """The text and blocks of a message that Slack would accept."""
        blocks = parsed(args.get("blocks")) or []
        if errors := block_errors(blocks, 50, self.file_ready):
            raise Refusal("invalid_blocks", errors=errors, response_metadata={"messages": errors})
        if not blocks and not args.get("text"):
            raise Refusal("no_text")
        content = {"text": (args.get("text") or "")[:40_000]}
        return content | ({"blocks": self.with_ids(blocks)} if blocks else {})

    def with_ids(self, blocks):
        return [{"block_id": self.new_id("b"), **block} for block in blocks]

    def checked_view(self, view, kind, id=None):
        view = parsed(view)
        errors = view_errors(view, self.file_ready)
        if errors or view["type"] != kind:
            raise Refusal("invalid_arguments", response_metadata={"messages": errors})
        given = {"id": id or self.new_id("V"), "hash": self.new_id("h"), "team_id": TEAM}
        defaults = {"callback_id": "", "private_metadata": "", "state": {"values": {}}}
        return defaults | view | given | {"blocks": self.with_ids(view["blocks"])}

    def use_trigger(self, id):
        if id not in self.triggers:
            raise Refusal("invalid_trigger_id")
        if self.triggers[id] is None:
            raise Refusal("exchanged_trigger_id")
        user, issued = self.triggers[id]
        if self.seconds() - issued > self.trigger_seconds:
            raise Refusal("expired_trigger_id")
        self.triggers[id] = None
        return user

    def stack_modal(self, user, view, below):
        if len(below) >= 3:
            raise Refusal("push_limit_reached")
        self.modals[user] = [*below, view]
        self.show("modal", view, user=user)
        return {"view": view}

    def auth_test(self, args):
        return {"url": f"{self.url}/", "team_id": TEAM, "user_id": BOT, "bot_id": BOT_ID}

    def apps_connections_open(self, args):
        return {"url": f"{self.url.replace('http', 'ws', 1)}/socket?ticket={self.new_id('t')}"}

    def conversations_info(self, args):
        return {"channel": self.conversation(args["channel"], "read").info()}

    def conversations_members(self, args):
        members = self.conversation(args["channel"], "read").members
        return self.page("members", sorted(members), args)

    def conversations_open(self, args):
        self.need_scope("im:write")
        return {"channel": {"id": self.dm_channel(self.user(args["users"])["id"])}}

    def conversations_history(self, args):
        conversation = self.conversation(args["channel"], "history", joined=True)
        slack = 1e-6 if on(args.get("inclusive")) else 0
        oldest, latest = float(args.get("oldest", 0)), float(args.get("latest", "inf"))
        messages = [
            message
            for ts, message in sorted(conversation.messages.items(), reverse=True)
            if oldest - slack < float(ts) < latest + slack
            and (message.get("thread_ts", ts) == ts or message.get("subtype") == "thread_broadcast")
        ]
        visible = list(filter(self.visible, messages))
        answer = self.listed(conversation, visible, args)
        hidden = len(visible) < len(messages) and not answer["has_more"]
        return answer | ({"is_limited": True} if hidden else {})

    def conversations_replies(self, args):
        conversation = self.conversation(args["channel"], "history", joined=True)
        parent = conversation.messages.get(args["ts"])
        if not parent or not self.visible(parent):
            raise Refusal("thread_not_found")
        answer = self.listed(conversation, conversation.replies(args["ts"]), args)
        return answer | {"messages": conversation.shown([parent]) + answer["messages"]}

    def users_list(self, args):
        self.need_scope("users:read")
        return self.page("members", list(self.users.values()), args, "id")

    def users_info(self, args):
        self.need_scope("users:read")
        return {"user": self.user(args["user"])}

    def users_conversations(self, args):
        user = self.user(args.get("user", BOT))["id"]
        kinds = {"public_channel": "channel", "private_channel": "group", "im": "im"}
        wanted = [kinds[name] for name in args.get("types", "public_channel").split(",")]
        for kind in wanted:
            self.need_scope("im:read" if kind == "im" else f"{kind}s:read")
        found = [
            c.info()
            for c in self.channels.values()
            if c.kind in wanted and user in c.members and (c.kind == "channel" or BOT in c.members)
        ]
        return self.page("channels", found, args, "id")

    def chat_postMessage(self, args):
        conversation = self.writable(args["channel"])
        extra = {"thread_ts": args.get("thread_ts"), "metadata": parsed(args.get("metadata"))}
        ts = self.add_message(BOT, conversation.id, bot_id=BOT_ID, **self.content(args), **extra)
        message = conversation.messages[ts]
        self.show("message", message, conversation.id)
        self.posted(conversation, message)
        return {"channel": conversation.id, "ts": ts, "message": message}

    def chat_postEphemeral(self, args):
        conversation = self.writable(args["channel"])
        if args["user"] not in conversation.members:
            raise Refusal("user_not_in_channel")
        body = self.content(args) | {"ts": self.new_ts(), "thread_ts": args.get("thread_ts")}
        self.show("ephemeral", body, conversation.id, args["user"])
        return {"message_ts": body["ts"]}

    def own_message(self, args, refusal):
        conversation = self.writable(args["channel"])
        if args["ts"] not in conversation.messages:
            raise Refusal("message_not_found")
        if conversation.messages[args["ts"]].get("bot_id") != BOT_ID:
            raise Refusal(refusal)
        return conversation.messages

    def chat_update(self, args):
        messages = self.own_message(args, "cant_update_message")
        if len(args.get("text", "").encode()) > 4000:
            raise Refusal("msg_too_long")
        messages[args["ts"]] = messages[args["ts"]] | self.content(args)
        self.show("message", messages[args["ts"]], args["channel"])
        return {"channel": args["channel"], "ts": args["ts"]}

    def chat_delete(self, args):
        del self.own_message(args, "cant_delete_message")[args["ts"]]
        return {"channel": args["channel"], "ts": args["ts"]}

    def views_open(self, args):
        view = self.checked_view(args["view"], "modal")
        return self.stack_modal(self.use_trigger(args["trigger_id"]), view, [])

    def views_push(self, args):
        view = self.checked_view(args["view"], "modal")
        user = self.use_trigger(args["trigger_id"])
        if not self.modals.get(user):
            raise Refusal("not_found")
        return self.stack_modal(user, view, self.modals[user])

    def views_update(self, args):
        for user, stack in self.modals.items():
            for place, old in enumerate(stack):
                if old["id"] == args["view_id"]:
                    if args.get("hash") not in (None, old["hash"]):
                        raise Refusal("hash_conflict")
                    stack[place] = self.checked_view(args["view"], "modal", old["id"])
                    self.show("modal", stack[place], user=user)
                    return {"view": stack[place]}
        raise Refusal("not_found")

    def views_publish(self, args):
        view = self.checked_view(args["view"], "home")
        self.show("home", view, user=self.user(args["user_id"])["id"])
        return {"view": view}

    def new_file(self, name, size):
        id = self.new_id("F")
        url = f"{self.url}/files/{id}"
        info = {"id": id, "name": name, "size": size, "url_private": url}
        self.files[id] = {"info": info | {"url_private_download": url, "mode": "hosted"}}
        return self.files[id]

    def file(self, id):
        if "data" not in self.files.get(id, {}):
            raise Refusal("file_not_found")
        return self.files[id]

    def files_getUploadURLExternal(self, args):
        self.need_scope("files:write")
        if not int(args["length"]):
            raise Refusal("invalid_arguments")
        id = self.new_file(args["filename"], int(args["length"]))["info"]["id"]
        return {"file_id": id, "upload_url": f"{self.url}/upload/{id}"}

    def files_completeUploadExternal(self, args):
        self.need_scope("files:write")
        files = [self.file(named["id"]) for named in parsed(args["files"])]
        channel = args.get("channel_id") and self.conversation(args["channel_id"], joined=True).id
        for file in files:
            file["complete"] = True
            if channel:
                body = file["info"] | {"text": args.get("initial_comment", "")}
                self.show("file", body, channel, data=file["data"])
        return {"files": [file["info"] for file in files]}

    def files_info(self, args):
        self.need_scope("files:read")
        return {"file": self.file(args["file"])["info"]}
