import asyncio
import json
from contextlib import aclosing

import pytest
from sites import page

from citeguard_ci.records.sources import Unreadable
from citeguard_ci.settings import Settings
from citeguard_ci.sources.archive import read_archived
from citeguard_ci.sources.web.services import Services

ADDRESS = "https://example.org/report?a=1&b=2"
CAPTURED = {"Memento-Datetime": "Thu, 29 Jan 2015 03:49:04 GMT"}
TEXT = "The harbour froze for eleven days."
INDEX = "/cdx/search/cdx"


def read(site):
    async def run():
        services = Services(Settings(services={"wayback": site.url}))
        async with aclosing(services.client):
            return await read_archived(services, ADDRESS, Unreadable("dead", "is gone"))

    return asyncio.run(run())


def captures(site, *years):
    rows = [[f"{year}0101000000", ADDRESS] for year in years]
    site.serve(INDEX, json.dumps([["timestamp", "original"], *rows]))
    return [f"/web/{timestamp}id_/{ADDRESS}" for timestamp, _ in rows]


def replay(site, path, data, name):
    reply = json.loads((data / "replies" / f"{name}.json").read_bytes())
    headers = {
        key.title(): value.replace("https://web.archive.org", site.url) for key, value in reply["headers"].items()
    }
    site.serve(path, reply["body"], reply["status"], headers)


def test_the_newest_capture_is_read(site):
    site.serve(captures(site, 2019, 2021)[1], page(TEXT), headers=CAPTURED)
    reading = read(site)
    assert (reading.text.text, reading.archived) == (TEXT, "is gone")
    assert reading.url == f"{site.url}/web/20210101000000/{ADDRESS}"
    assert "url=https%3A%2F%2Fexample.org%2Freport%3Fa%3D1%26b%3D2&" in site.requests[0][0]


def test_a_soft_404_and_a_redirect_home_give_way_to_an_earlier_capture(site):
    oldest, middle, newest = captures(site, 2019, 2020, 2021)
    site.serve(newest, page("Page not found", title="404 Not Found"), headers=CAPTURED)
    home = site.serve("/web/20200101000000id_/https://example.org/", page("Welcome to the port."), headers=CAPTURED)
    site.serve(middle, "", 302, {"Location": home, **CAPTURED})
    site.serve(oldest, page(TEXT), headers=CAPTURED)
    assert read(site).text.text == TEXT


@pytest.mark.parametrize("body", ["", "[]", '[["timestamp","original"]]'])
def test_no_captures(site, body):
    site.serve(INDEX, body)
    assert read(site) is None


@pytest.mark.parametrize(("body", "status"), [("<p>Back in an hour</p>", 200), ("[1, 2]", 200), ("", 403), ("", 400)])
def test_an_index_that_does_not_answer_is_not_a_miss(site, body, status):
    site.serve(INDEX, body, status)
    with pytest.raises(Unreadable, match="Wayback Machine answered"):
        read(site)


def test_the_archives_own_notice_is_not_the_source(site):
    site.serve(captures(site, 2021)[0], page("We are doing some maintenance."))
    with pytest.raises(Unreadable, match="a notice of its own"):
        read(site)


def test_recorded_exclusion(site, data):
    replay(site, INDEX, data, "wayback-cdx-blocked-403")
    assert read(site) is None


def test_recorded_error_capture(site, data):
    replay(site, captures(site, 2015)[0], data, "wayback-archived-429")
    assert read(site) is None


def test_recorded_text_index(site, data):
    replay(site, INDEX, data, "wayback-cdx-text")
    site.serve("/web/19961231235847id_/http://www.nasa.gov:80/", page(TEXT), headers=CAPTURED)
    assert read(site).text.text == TEXT


def test_recorded_redirect_to_the_nearest_capture(site, data):
    original = "https://www.fws.gov/birds/"
    site.serve(INDEX, json.dumps([["timestamp", "original"], ["20171101000000", original]]))
    replay(site, f"/web/20171101000000id_/{original}", data, "wayback-nearest-302")
    site.serve(f"/web/20171124151315id_/{original}", page(TEXT), headers=CAPTURED)
    assert read(site).url == f"{site.url}/web/20171124151315/{original}"
