"""Finds the stored posts that a listing shows to be deleted."""

from domain.batch import Listing
from store.database import Store


def unlisted_posts(
    store: Store, table: str, course_id: int, listing: Listing
) -> list[tuple[bytes, str]]:
    """Lists the key and the path of each post that the listing covers and does not hold."""
    stored = store.execute(
        f"""SELECT key, path FROM {table} WHERE course_id = :course_id
        AND path BETWEEN :first_path AND :last_path AND created >= :since AND created < :until""",
        {
            "course_id": course_id,
            "first_path": listing.prefix,
            "last_path": listing.prefix + "\U0010ffff",
            "since": listing.since.timestamp() if listing.since else float("-inf"),
            "until": listing.until.timestamp() if listing.until else float("inf"),
        },
    )
    return [(key, path) for key, path in stored if path not in listing.keys]
