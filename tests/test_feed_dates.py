"""The dates of entries."""

from datetime import UTC, datetime, timedelta, timezone
from email.utils import format_datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from digest.feeds.dates import parse_date


@pytest.mark.parametrize(
    "written",
    [
        "Tue, 05 Mar 2024 21:00:00 GMT",
        "Tue, 05 Mar 24 16:00 EST",
        "Tue, 05 Mar 2024 22:00:00 +01:00",
        "Tue Mar 05 2024 22:00:00 GMT+0100 (CET)",
        "Tue, 05 Mar 2024 22:00:00 CET",
        "Tue, 05 Mar 2024 23:00:00 CEST",
        "Tue, 05 Mar 2024 22:00:00 BST",
        "Wed, 06 Mar 2024 02:30:00 IST",
        "Wed, 06 Mar 2024 06:00:00 JST",
        "Wed, 06 Mar 2024 00:00:00 MSK",
        "Tue, 05 Mar 2024 9:00 PM",
        "March 5, 2024 9:00 pm",
        "Tuesday, March 5, 2024 - 21:00",
        "2024-03-05T22:00:00+01:00",
        "2024-03-05 21:00:00",
        "2024-03-05 21:00:00 UTC",
        "2024/3/5 21:00",
        "05.03.2024 21:00",
        "1709672400",
        "Di, 05 Mär 2024 22:00:00 +0100",
        "mar., 05 mars 2024 22:00:00 +0100",
        "mar, 05 mar 2024 22:00:00 +0100",
        "Ter, 05 Março 2024 18:00:00 -0300",
        "5 марта 2024 21:00",
        "2024年3月5日 21:00",
    ],
)
def test_spellings_of_one_moment(written):
    assert parse_date(written) == datetime(2024, 3, 5, 21, tzinfo=UTC)


@pytest.mark.parametrize(
    "written",
    [
        "",
        "yesterday",
        "120 days ago",
        "5 March 10:00",
        "01/02/2024",
        "Fri, 30 Feb 2024 10:00:00 GMT",
        "Mon, 01 Jan 0001 00:00:00 +0000",
        "1970-01-01T00:00:00Z",
        "9999-12-31T23:59:59-12:00",
    ],
)
def test_what_names_no_certain_moment_is_no_date(written):
    assert parse_date(written) is None


@settings(derandomize=True, database=None, deadline=None)
@given(st.datetimes(datetime(1971, 1, 1), datetime(2099, 1, 1)), st.integers(-48, 56))  # noqa: DTZ001
def test_standard_dates_are_read_exactly_even_in_the_future(local, quarters):
    moment = local.replace(microsecond=0, tzinfo=timezone(timedelta(minutes=15 * quarters)))
    assert parse_date(format_datetime(moment)) == parse_date(moment.isoformat()) == moment
