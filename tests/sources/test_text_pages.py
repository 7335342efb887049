import json
import unicodedata

import pytest

from citeguard_ci.records.sources import Unreadable
from citeguard_ci.sources.text import Redirect, to_text

URL = "https://example.org/bridge"
FACT = "The Orla bridge is 412 metres long."
SITE = (
    "<title>River authority</title><nav>" + "<a href=/a>Works and spending</a> " * 200 + "</nav>{}"
    "<footer>" + "<p>The authority is a public body that looks after the river.</p>" * 40 + "</footer>"
    "<script src=/count.js></script>"
)


def page(markup):
    return to_text(markup.encode(), "text/html; charset=utf-8", URL)


def comparable(text):
    return " ".join(unicodedata.normalize("NFKC", text).split())


def test_real_sources_keep_their_text(data):
    for name, expected in json.loads((data / "pages/expected.json").read_text("utf-8")).items():
        source = to_text((data / "pages" / name).read_bytes(), "text/html", name)
        text = comparable(source.text)
        assert [each for each in expected["must_contain"] if comparable(each) not in text] == [], name
        assert source.partial == "", name


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<p>10<sup>6</sup> or 42<sup><a href=#n>3</a></sup> on the 4<sup>th</sup>", "10^6 or 42 on the 4th"),
        ("<p><del>5</del> 6 ½ ｍ² bri&shy;dge <ruby>橋<rt>はし</rt></ruby>", "6 ½ ｍ² bridge 橋"),
        ("<p>a<span hidden>x</span><i style='font-size: 0'>x</i><!-- x -->b<template>x</template>", "ab"),
        ("<style>.x{display:none}@media print{.y{display:none}}</style><p class=x>x<p class=y>y", "y"),
        ("<p>a<p style='position:absolute;left:-9999px'>x<p style='opacity:0'>x", "a"),
        ("<body style='display:none'><p hidden=until-found>a<div role=tabpanel hidden>b</div>", "a\nb"),
        ("<pre>a = 1\n  b = 2</pre></body></html><p>c", "a = 1\n  b = 2\nc"),
        ("<div>" * 500 + "deep", "deep"),
        (
            "<table><tr><th>Bridge<th>Spans<tr><td>Orla<td><ul><li>41<li>2</ul>",
            "Bridge | Spans\nBridge: Orla; Spans: 41, 2",
        ),
        (
            "<table><tr><th rowspan=2>Name<th colspan=2>Size<tr><th>m<th>ft<tr><td rowspan=2>A<td>1<td>3<tr><td>2<td>7",
            "Name | Size\nm | ft\nName: A; Size m: 1; Size ft: 3\nName: A; Size m: 2; Size ft: 7",
        ),
        ("<table><tr><td><h1>A</h1><p>b<td>c</table>", "A\nb\nc"),
        (f"<div id=app></div><noscript><p>{FACT}</p></noscript><script>go()</script>", FACT),
    ],
)
def test_visible_text(markup, text):
    assert page(markup).text == text


def test_a_long_legacy_page_is_whole_and_its_sections_are_placed():
    markup = "<meta charset=euc-kr>" + "<p>강 관리청은 내역을 공개한다.</p>" * 5000 + "<p id=end>길이는 412미터이다."
    source = to_text(markup.encode("euc-kr"), "text/html", URL)
    assert source.text[source.sections["end"] :] == "길이는 412미터이다."


@pytest.mark.parametrize("site", ["{}<script></script>", SITE], ids=["bare", "furnished"])
@pytest.mark.parametrize(
    ("markup", "cause"),
    [
        ("<main><h1>Page not found</h1><p>We looked everywhere. Try the search box.</p></main>", "dead"),
        ("<title>Not found | River</title><p>Sorry, we could not find that page.</p>", "dead"),
        ("<h1>Oops!</h1><p>The page you’re looking for doesn’t exist.</p>", "dead"),
        ("<h2>요청하신 페이지를 찾을 수 없습니다.</h2>", "dead"),
        ("<h1>お探しのページは見つかりませんでした</h1>", "dead"),
        ("<h1>Fehler 404: Seite nicht gefunden</h1>", "dead"),
        ("<h1>Checking your browser</h1><p>This needs JavaScript and cookies.</p>", "blocked"),
        ("<p>Подтвердите, что вы не робот.</p>", "blocked"),
        ("<h1>Before you continue</h1><p>We use cookies to show ads.</p><button>Accept</button>", "blocked"),
        ("<h1>Connexion</h1><form><input type=password></form>", "login"),
        ("<h1>Bridge</h1><p>Suscríbete para seguir leyendo.</p>", "paywalled"),
        ("<div id=app></div>", "needs-javascript"),
        (
            "<div id=root></div><noscript>You need to enable JavaScript to run this app.</noscript>",
            "needs-javascript",
        ),
    ],
)
def test_walls(site, markup, cause):
    with pytest.raises(Unreadable) as refusal:
        page(site.format(markup))
    assert refusal.value.cause == cause


@pytest.mark.parametrize(
    "extra",
    [
        "",
        "<h1>404 Not Found</h1><p>This status code indicates a missing resource.</p>",
        "<title>File not found</title><h1>File not found</h1><p>If you see this error, check the path.</p>",
        "<h1>Why page not found errors matter</h1>",
        "<div>We use cookies. <button>Accept</button></div>",
        "<noscript>Please enable JavaScript to view the comments.</noscript>",
        "<aside><h2>Log in</h2><input type=password></aside>",
        "<noscript><meta http-equiv=refresh content='0;url=/plain'></noscript>",
        "<meta http-equiv=refresh content='600;url=/'>",
    ],
)
def test_short_real_pages_are_read(extra):
    source = page(SITE.format(f"{extra}<p>{FACT}</p>"))
    assert FACT in source.text
    assert source.partial == ""


@pytest.mark.parametrize(
    "notice",
    [
        "<p>Subscribe to continue reading.",
        '<script type="application/ld+json">{"isAccessibleForFree": false}</script>',
    ],
)
def test_a_teaser_is_partial(notice):
    assert "paywall" in page(f"<p>{FACT} {FACT} {FACT}</p>{notice}").partial


def test_a_repository_file_is_never_a_wall():
    assert to_text(b"<h1>Page not found</h1>", "", "404.html").text == "Page not found"


def test_meta_refresh():
    with pytest.raises(Redirect) as redirect:
        page("<meta http-equiv=Refresh content=\"0; URL='../new'\"><p>Moved.")
    assert redirect.value.location == "../new"
