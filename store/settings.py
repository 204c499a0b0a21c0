"""Small named values that teachers set while the bot runs."""

from store.database import Store


def settings(store: Store, prefix: str) -> dict[str, str]:
    """By the rest of their names."""
    rows = store.execute("SELECT name, value FROM settings WHERE instr(name, ?) = 1", [prefix])
    return {name.removeprefix(prefix): value for name, value in rows}


def save_setting(store: Store, name: str, value: str) -> None:
    store.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", [name, value])


def remove_setting(store: Store, name: str) -> None:
    store.execute("DELETE FROM settings WHERE name = ?", [name])
