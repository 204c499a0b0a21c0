"""Addresses within a course's pages. Each is relative, so that it keeps the visitor's key."""

from dataclasses import dataclass, field
from urllib.parse import urlencode


@dataclass
class ServedLinks:
    """Each view is a page of its own."""

    course: str | None = None

    def __call__(self, view: str, **values: object) -> str:
        return view + _query({"course": self.course} | values)


@dataclass
class OfflineLinks:
    """Each view is a part of one file, which must carry the result of each filter in `used`."""

    used: set[tuple[str, str]] = field(default_factory=set)

    def __call__(self, view: str, **values: object) -> str:
        if view == "comments":
            self.used |= {(name, str(value)) for name, value in values.items() if value}
        return f"#{view}{_query(values)}"


def _query(values: dict[str, object]) -> str:
    given = {name: value for name, value in values.items() if value}
    return f"?{urlencode(given, doseq=True, safe=':,')}" if given else ""
