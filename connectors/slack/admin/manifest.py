"""The Slack app that an admin creates, with no scope that Backrow does not use."""

import json
from typing import Any
from urllib.parse import quote

# Each scope, and what it lets Backrow do.
SCOPES = {
    "app_mentions:read": "answer when mentioned",
    "channels:history": "read public student channels",
    "channels:read": "see the names and members of public channels",
    "chat:write": "post answers and digests",
    "commands": "answer /backrow",
    "files:read": "import a file sent to it",
    "files:write": "send charts and reports",
    "groups:history": "read private student channels, and post each digest only once",
    "groups:read": "see who is in a staff channel",
    "im:history": "answer direct messages",
    "im:read": "find an opt-out that was sent while it was down",
    "im:write": "send direct messages",
    "users:read": "learn students' names, to mask them",
}
EVENTS = ("app_home_opened", "app_mention", "message.channels", "message.groups", "message.im")


def manifest() -> dict[str, Any]:
    """Describes the app in the form that Slack creates one from."""
    return {
        "display_information": {
            "name": "Backrow",
            "description": "Tells teachers what is going wrong in a course, and why.",
        },
        "features": {
            "app_home": {
                "home_tab_enabled": True,
                "messages_tab_enabled": True,
                "messages_tab_read_only_enabled": False,
            },
            "bot_user": {"display_name": "Backrow", "always_online": False},
            "slash_commands": [
                {
                    "command": "/backrow",
                    "description": "Ask what students are saying",
                    "usage_hint": "why negative on lectures?",
                    "should_escape": True,
                }
            ],
        },
        "oauth_config": {"scopes": {"bot": list(SCOPES)}},
        "settings": {
            "event_subscriptions": {"bot_events": list(EVENTS)},
            "interactivity": {"is_enabled": True},
            "socket_mode_enabled": True,
            "org_deploy_enabled": False,
            "token_rotation_enabled": False,
        },
    }


def creation_link() -> str:
    """Opens Slack's "create an app" page with the manifest filled in."""
    compact = json.dumps(manifest(), separators=(",", ":"))
    return f"https://api.slack.com/apps?new_app=1&manifest_json={quote(compact, safe='')}"
