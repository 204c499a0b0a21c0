"""Small named values that teachers set while the bot runs."""

from store.database import Store


def settings(store: Store, prefix: str) -> dict[str, str]:
    """Returns the settings whose names begin with `prefix`, by the rest of their names."""
    query = "SELECT name, value FROM settings WHERE instr(name, :prefix) = 1"
    rows = store.execute(query, {"prefix": prefix})
    return {name.removeprefix(prefix): value for name, value in rows}


def save_setting(store: Store, name: str, value: str) -> None:
    store.execute(
        "INSERT OR REPLACE INTO settings (name, value) VALUES (:name, :value)",
        {"name": name, "value": value},
    )


def remove_setting(store: Store, name: str) -> None:
    store.execute("DELETE FROM settings WHERE name = :name", {"name": name})
