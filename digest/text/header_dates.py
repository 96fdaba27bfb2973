"""The dates in the headers of mails and of HTTP answers."""

from datetime import UTC, datetime
from email.utils import parsedate_to_datetime


def header_date(written: str) -> datetime | None:
    """In the form of RFC 5322, or of ISO 8601. No zone means UTC."""
    try:
        moment = datetime.fromisoformat(written) if written[4:5] == "-" else parsedate_to_datetime(written)
        return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC)
    except (ValueError, OverflowError):
        return None
