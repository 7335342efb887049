import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from citeguard_ci.judges.figures import SURE, check_figures
from citeguard_ci.judges.passages import Passages
from citeguard_ci.records.sources import SourceText

FRAME = "The harbour survey recorded {} during the storm."


def check(statement, text):
    return check_figures(statement, Passages(SourceText(text)))


def compare(claimed, found):
    return check(FRAME.format(claimed), FRAME.format(found))


def pairs(table):
    return [tuple(pair.strip().split(" | ")) for line in table.strip().splitlines() for pair in line.split(";")]


@pytest.mark.parametrize(
    ("claimed", "found"),
    pairs("""
    1.2 million | 1,200,000; 1.2 million | 120만; 120 million | 1억 2천만; 350 million | 3億5000万; 12k | 12,000
    2 crore | 20 million; 1,50,000 | 1.5 lakh; $3bn | 3 billion dollars; €5m | EUR 5,000,000; 3,5 % | 3.5 percent
    twenty-five | 25; two hundred and six | 206; a dozen | 12; two million | 2,000,000; 1.234.567 | 1 234 567
    1 km | 1,000 m; 30 seconds | half a minute; 5 miles | 8 km; 3 km | 3킬로미터; 100 °C | 212 °F; 2 hours | 120분
    1.2 million | 1,234,567; 13% | 12.6%; about 500 | 470; nearly 90% | 88%; over 1020 | 1030; at least 5 | 5
    less than 230 crore | 210 crore; up to 40 kg | 40 kg; 3 to 5 million | 3,000,000–5,000,000; two-thirds | 67%
    4 May 2019 | May 4th, 2019; May 2019 | 2019-05-04; 2019 | 2019년 5월 4일; 4 May 2019 | 04/05/2019
    the 1990s | 1994; 3 pm | 15:00; 21st | twenty-first; version 2.4 | v2.4.1; after 2010 | 2012; 5 May | May 3-5
    3.4 million | 3.4m
    """),
)
def test_the_same_value_is_stated(claimed, found):
    result = compare(claimed, found)
    assert (len(result.stated), result.absent, result.rivals) == (1, (), ())


@pytest.mark.parametrize(
    ("claimed", "found"),
    pairs("""
    3.4 million | 3.4 billion; 412 m | 412 km; 412 m | 412 ft; 5% | 5 percentage points; $40 | €40; 12% | 21%
    120만 | 130만; over 500 | 480; less than 20 kg | 25 kg; about 500 | 900; over 900 | over 500; 10–20 km | 30–40 km
    4 May 2019 | 5 May 2019; May 2019 | June 2019; 1987 | 1978; 1980s | 1994; 3 pm | 3 am; v2.4.1 | v2.5.1
    three | seven; 3rd | 4th; 30 seconds | 30 minutes; -5 °C | 5 °C; 1,234 | 1,243; 5 MB | 5 GB; 20 | 24
    """),
)
def test_another_value_is_a_sure_rival(claimed, found):
    result = compare(claimed, found)
    rival = result.rivals[0]
    assert result.absent == (claimed,)
    assert rival.strength >= SURE
    statement = FRAME.format(claimed)
    assert statement[: rival.start] + rival.found + statement[rival.end :] == FRAME.format(found)


@pytest.mark.parametrize(
    ("claimed", "found"),
    pairs("""
    4 May 2019 | 2019; 1,234,567 | 1.2 million; 150 | over 100; 15 km | between 10 and 20 km; $50 | €46
    1994 | the 1990s; 12 kg | 15 km
    """),
)
def test_a_vaguer_or_unrelated_figure_neither_states_nor_rivals(claimed, found):
    result = compare(claimed, found)
    assert (result.stated, result.absent, result.rivals) == ((), (claimed,), ())


@pytest.mark.parametrize(
    ("claimed", "elsewhere", "found"),
    [("412 m", "A footpath of 412 m leads to the beach.", "380 m"), ("1987", "Our cafe dates from 1987.", "1978")],
)
def test_the_claimed_value_elsewhere_hides_no_rival(claimed, elsewhere, found):
    text = "\n".join([elsewhere, *["Gulls nest here."] * 300, FRAME.format(found)])
    rival = check(FRAME.format(claimed), text).rivals[0]
    assert (rival.found, rival.sentence, rival.strength >= SURE) == (found, 301, True)


def test_swapped_figures_are_rivals():
    result = check(
        "The crash left 40 people dead, and rescuers treated 12 injured passengers.",
        "The crash left 12 people dead, and rescuers treated 40 injured passengers.",
    )
    assert {(rival.claimed, rival.found) for rival in result.rivals} == {("40", "12"), ("12", "40")}


@pytest.mark.parametrize(
    ("statement", "text"),
    [
        ("The bridge did not open in 1990.", "The bridge opened in 1991."),
        ("IL-6 rises in COVID-19 patients.", "IL-8 rises in COVID-19 patients."),
        ("The airline flies the Boeing 737.", "The airline flies 12 routes with Boeing jets."),
        ("Sales rose from 3 to 5 million.", "Sales rose to 5 million, from 3 million."),
        ("The museum opened in 1990.", "The museum has a garden. Its architect was born in 1931."),
        ("The museum has 14 rooms.", "The museum has 3 gardens."),
        ("The library holds 900 maps.", "In 2001 the library held 700 maps. The library now holds 900 maps."),
    ],
)
def test_another_fact_is_no_sure_rival(statement, text):
    assert [rival for rival in check(statement, text).rivals if rival.strength >= SURE] == []


@pytest.mark.parametrize(("claimed", "found"), [("3.10", "3.1"), ("3.9", "3.11 or later")])
def test_a_product_version_is_no_decimal(claimed, found):
    result = check(f"The tool needs Python {claimed}.", f"The tool needs Python {found}.")
    assert (result.rivals[0].found, result.rivals[0].strength >= SURE) == (found, True)


def test_a_year_is_replaced_by_a_year():
    assert check("The dam opened in 2016.", "The dam opened on 6 May 2018.").rivals[0].found == "2018"


PIECES = (
    "0|1|12|2019|0.0|,|.|-|/|:| | |%|$|만|억|년|e99|half a |a |million|May|to |and |over |°F|v|twenty|İ|ſix|٣|k|m|st"
)


@settings(max_examples=300, deadline=None)
@given(*[st.lists(st.sampled_from(PIECES.split("|")), max_size=12).map("".join)] * 2)
def test_any_text_gives_rivals_that_point_into_the_statement(statement, text):
    for rival in check(statement, text).rivals:
        assert statement[rival.start : rival.end] == rival.claimed
        assert 0 < rival.strength < 1


def test_a_year_inside_a_period_has_no_rival():
    assert check("Output peaked in 2013.", "Output peaked between 2012 and 2014.").stated == ()
    assert all(rival.strength < SURE for rival in check("Output peaked in 2013.", "Output peaked in 2012–2014.").rivals)
