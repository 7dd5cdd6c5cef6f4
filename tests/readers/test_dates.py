import datetime

import pytest

from graphsum.model.errors import InputError
from graphsum.readers.dates import iso_date


@pytest.mark.parametrize(
    "written",
    [
        *("2024-03-05", "2024/3/5", "2024.03.05", "20240305", 20240305, 45356, "2024-03-05 00:00:00"),
        *("5 March 2024", "March 5th, 2024", "05-Mar-24", "Tuesday, 5 MAR 2024", "２０２４／３／５"),
        *("2024年3月5日", "2024年03月05号 星期二", "二〇二四年三月五日", "民國113年3月5日"),
        datetime.date(2024, 3, 5),
        datetime.datetime(2024, 3, 5),
    ],
)
def test_usual_spellings_give_the_same_day(written):
    assert iso_date(written, None) == "2024-03-05"


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("2024-03-05T14:30:00.123Z", "2024-03-05T14:30:00+00:00"),
        ("Tue, 05 Mar 2024 14:30:00 GMT", "2024-03-05T14:30:00+00:00"),
        ("Tue Mar 05 2024 14:30:00 GMT+0800 (China Standard Time)", "2024-03-05T14:30:00+08:00"),
        ("March 5, 2024 2:30 p.m. EST", "2024-03-05T14:30:00-05:00"),
        ("2024年3月5日 下午2点30分", "2024-03-05T14:30:00"),
        ("二零二三年十二月二十五日", "2023-12-25"),
        (1709649000, "2024-03-05T14:30:00+00:00"),
        (1709649000000, "2024-03-05T14:30:00+00:00"),
        ("25/12/2023", "2023-12-25"),
        ("12/25/87 2:30 PM", "1987-12-25T14:30:00"),
        ("3 Feb 69", "1969-02-03"),
        ("03/03/2024", "2024-03-03"),
    ],
)
def test_times_zones_and_centuries(written, expected):
    assert iso_date(written, None) == expected


@pytest.mark.parametrize("written", ["05/03/2024", "5.3.2024", "05-03-24", "5 3 2024"])
def test_day_or_month_first_is_never_guessed(written):
    with pytest.raises(InputError, match=f"'{written}'.*--date-order"):
        iso_date(written, None)
    assert (iso_date(written, "dmy"), iso_date(written, "mdy")) == ("2024-03-05", "2024-05-03")


@pytest.mark.parametrize("written", ["2024", "2024-03", "March 2024", "2024年3月", "N/A", "0000-00-00"])
def test_a_value_that_names_no_single_day_gives_no_date(written):
    assert iso_date(written, None) is None


@pytest.mark.parametrize(
    "written", ["soon", "2024-02-30", "2024/13/05", "March 5", "7", "113/03/05", "9" * 500]
)
def test_a_missing_or_impossible_part_is_not_made_up(written):
    with pytest.raises(InputError, match="is not a date"):
        iso_date(written, "dmy")
