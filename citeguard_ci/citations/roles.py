"""Citation or pointer: is a link offered as evidence for its sentence, or only as somewhere to go?"""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from urllib.parse import unquote

from citeguard_ci.citations.attribution import attribution_span
from citeguard_ci.citations.mentions import Mention
from citeguard_ci.citations.sentences import Aside, Sentence
from citeguard_ci.language.grammar import AUXILIARIES, has_verb, is_command, verb_positions, word_set, words


class Decision(NamedTuple):
    is_citation: bool
    why: str


def _any_of(alternatives: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{alternatives})\b", re.IGNORECASE)


_FIGURE = re.compile(
    r"(?<![\w#./-])[$€£¥₩]?\d|\b(?:half|twice|doubled|halved|tripled|million|billion|percent)\b"
    r"|[\u3400-\u9fff]\d"
)
_QUANTITY = re.compile(
    r"[$€£¥₩]\s?\d|(?<![\w.#-])\d[\d,.]*\s?"
    r"(?:[%×x](?!\w)|(?:percent|times|million|billion|trillion|thousand)\b|만|억|명|배)"
    r"|(?<![\w.])\d{1,3},\d{3}|(?<![A-Z] )(?<![\w.#-])(?!19\d\d|20\d\d)\d+(?:\.\d+)? (?:[a-z]+s|[kMGT]i?B|k?m|kg|people)\b"
)
_YEAR = re.compile(r"\b(?:in|since|by|from|until|of|on) (?:\w+ ){0,2}(?:1[5-9]|20)\d\d\b|\d{4}\s?[년年]", re.IGNORECASE)
_EVIDENCE_NOUN = re.compile(
    r"\b(?:stud(?:y|ies)|surveys?|reports?|papers?|research|analys[ie]s|benchmarks?|measurements?|polls?|census"
    r"|trials?|audit|investigation|findings|statistics|figures|estimates?|leaderboard|announcement|press release"
    r"|interview|statement|testimony|advisory|post-?mortem|experiments?|meta-analysis|minutes|filing|ruling)\b"
    r"|연구|조사|보고서|논문|통계|発表|調査|研究|报告|调查",
    re.IGNORECASE,
)
_REPORTING = _any_of(
    "found|finds|show(?:s|ed|n)?|says?|said|reports|reported|estimate[sd]|suggest(?:s|ed)?|indicate[sd]?|concluded?"
    "|reveal(?:s|ed)?|confirm(?:s|ed)?|state[sd]|note[sd]|claim(?:s|ed)|argue[sd]|observed|announced|warn(?:s|ed)"
    "|wrote|writes|measured|demonstrate[sd]?|recommends|specifies|mandates|told|admitted|cited|predicts?"
)
_DOCUMENT_NOUN = _any_of(
    "guide|table|chart|spec|specification|standard|policy|licen[cs]e|manual|docs|documentation|page|article|post"
    "|changelog|notes|faq|readme|handbook|law|act|regulation|rules?|terms|rfc|pep|dashboard|datasheet|log|record"
)
_OFFERS_CONTENT = _any_of(
    "how|more|details?|information|instructions|examples?|overview|introduction|explains|describes|covers|walks"
    "|documents|available|everything|all|list of|options|steps|you|your"
)
_NAVIGATION = re.compile(
    r"\b(?:see|refer to|check(?: out)?|read(?: more| about| the)|learn(?: more)?|visit|consult|head|go to|look at"
    r"|(?:can|may) be (?:found|downloaded|seen|viewed)|available|for (?:more|further|details|example usage)"
    r"|more (?:info\w*|details?)|(?:is|are) (?:documented|described|explained|listed|tracked|discussed|covered)"
    r"|download\w*|thanks|contact|discussion|reach out|join)\b"
    r"|참고|참조|확인|자세한|参见|参考|详见|请|参照|ご覧|詳細|见",
    re.IGNORECASE,
)
_SEE_BEFORE = re.compile(
    r"[,;:(，—–-]\s*(?:see|cf\.|见|参见|详见)(?: also| the)?\s*$|(?:며|고|으나|는데),? [^.]{0,20}$", re.I
)
_READER = re.compile(r"\b(?:you|your|you're|you'll|please|let's)\b", re.IGNORECASE)
_UNSETTLED = _any_of("if|should|would|maybe|might|propos(?:es?|al)|plan to|want|hope|consider")
_EMPTY_ANCHOR = re.compile(
    r"(?:click )?(?:here|this(?: \w+)?|link|more|read more|details|docs?|documentation|pdf|html|video|slides|demo|code"
    r"|website|site|home ?page|repo(?:sitory)?|github|download|example|screenshot|diff|commit|mirror|live|preview"
    r"|여기|링크|这里|こちら)\W*",
    re.IGNORECASE,
)
_CHANGE_ID = re.compile(
    r"(?:[\w./-]*[#!]|(?:gh|pr|issue|bug|bpo)[ #-]*)\d+|[0-9a-f]{7,40}|@[\w-]+|[A-Z]+-\d+|v?\d+(?:\.\d+)+",
    re.I,
)
_CHANGE_NOTE = re.compile(
    r"(?:[\w-]+: )?(?:fix|add|remov|updat|chang|improv|bump|drop|support|allow|deprecat|renam)(?:e?[sd]|e|ped)?\b",
    re.I,
)
_HOME_PAGE = re.compile(
    r"https?://(?:[^/]+/?(?:[a-z]{2}(?:-\w\w)?/?)?(?:latest/?|stable/?)?|(?:github|gitlab)\.com/[^/]+(?:/[^/#]+)?/?"
    r"|[^/]+/(?:project|packages?|crates)/[^/]+/?)",
    re.IGNORECASE,
)
_NOT_READING = re.compile(
    r"\.(?:png|jpe?g|gif|svg|webp|zip|gz|xz|tgz|whl|exe|dmg|deb|mp[34]|py|rs|go|[jt]sx?|java|c|h|cpp|sh|ya?ml|toml|ipynb)(?:[#?]|$)"
    r"|/(?:issues|pulls|releases|discussions|actions)/?(?:new.*)?$|/(?:tree|compare|labels)/|//(?:localhost|127\.0\.0\.1)[:/]?$",
    re.IGNORECASE,
)
_DATED_OR_SCHOLARLY = re.compile(
    r"/(?:19|20)\d\d[/-]|/(?:news|blog|articles?|stor(?:y|ies)|press[\w-]*|posts?|papers?|abs|preprints?|pull|commit|issues)/\w"
    r"|doi\.org/|\.pdf\b|//blog\.|pubmed|/status/",
    re.IGNORECASE,
)
_DEFINITION_PAGE = re.compile(
    r"wikipedia\.org/wiki/[^#]+$|//docs?\.|/(?:docs|api|reference|manual|library)/|readthedocs", re.I
)
_WINDOW = 200
_THRESHOLD = 2.5


@dataclass(frozen=True)
class Link:
    """A mention as its sentence presents it. `lead_in` introduces the list that it stands in."""

    sentence: Sentence
    mention: Mention
    lead_in: str = ""

    @cached_property
    def anchor(self) -> str:
        text = self.sentence.block.text[self.mention.start : min(self.mention.end, self.mention.start + 500)]
        return " ".join(text.replace("\u200b", "").strip("[]").partition("][")[0].split())

    @cached_property
    def before(self) -> str:
        start = max(self.sentence.start, self.mention.start - _WINDOW)
        return re.sub(r"\s+", " ", self.sentence.raw(start, self.mention.start))

    @cached_property
    def after(self) -> str:
        end = min(self.sentence.end, self.mention.end + _WINDOW)
        return re.sub(r"\s+", " ", self.sentence.raw(self.mention.end, end))

    @cached_property
    def around(self) -> str:
        """The sentence near the link, without the link's own text."""
        return re.sub(r"https?://\S+", "", f"{self.lead_in} {self.before} {self.after}").strip()

    @property
    def address(self) -> str:
        return self.mention.sources[0].written if self.mention.sources else ""

    @property
    def is_bare(self) -> bool:
        return self.mention.style == "url"


def decide_role(link: Link) -> Decision:
    sentence, mention = link.sentence, link.mention
    if mention.style == "marker":
        return Decision(True, "a footnote or numbered marker on a statement")
    if not link.anchor:
        return Decision(False, "an image or badge")
    if sentence.block.kind == "heading":
        return Decision(False, "in a heading")
    if not is_reading(link.address):
        return Decision(False, "a download, a code file or an index")
    if aside := sentence.aside_of(mention):
        return _aside_role(link, aside)
    if attribution_span(sentence, mention) and len(words(link.around)) > 3 and not _instructs(link):
        return Decision(True, "the sentence attributes its statement to it")
    if sentence.block.kind != "row" and len(words(link.around)) < 2 and not _is_clause(link):
        return Decision(False, "a link on its own, as in a list of links")
    cues = [(weight, why) for weight, why in _cues(link) if weight]
    is_citation = sum(weight for weight, _ in cues) >= _THRESHOLD
    strongest = (max if is_citation else min)(cues, default=(0, ""))
    return Decision(is_citation, strongest[1] if is_citation or strongest[0] < 0 else "nothing offers it as evidence")


def is_home_page(address: str) -> bool:
    return bool(_HOME_PAGE.fullmatch(address))


def is_reading(address: str) -> bool:
    return not _NOT_READING.search(address)


def offers_reading(text: str) -> bool:
    return bool(_NAVIGATION.search(text) or _READER.search(text))


def _instructs(link: Link) -> bool:
    return is_command(link.sentence.prose[:400]) or link.sentence.prose.endswith(("?", "？"))


def _aside_role(link: Link, aside: Aside) -> Decision:
    prose = f"{link.lead_in} {link.sentence.prose[:1000]}"
    text = link.sentence.block.text
    if len(words(prose)) < 3 and not _FIGURE.search(prose):
        return Decision(False, "no statement goes with it")
    if aside.declared:
        return Decision(True, "named as the statement's source")
    if _CHANGE_ID.fullmatch(link.anchor) or (
        _CHANGE_NOTE.match(prose.strip()) and link.sentence.block.container("item")
    ):
        return Decision(False, "a change log's reference to an issue or commit")
    has_figure = bool(_QUANTITY.search(prose) or _YEAR.search(prose))
    if not has_figure:
        if _EMPTY_ANCHOR.fullmatch(link.anchor) or re.match(
            r".\s*(?:see|참고|참조)", text[aside.start : aside.end], re.I
        ):
            return Decision(False, "further reading")
        if _instructs(link) or (_READER.search(prose) and text[aside.start] != "["):
            return Decision(False, "part of an instruction")
        if not has_verb(prose) and len(words(prose)) < 7:
            return Decision(False, "no statement goes with it")
    ends_clause = re.match(r"\s*(?:[.,;:。，]|$|[A-Z(\[]|and\b|but\b|while\b)", text[aside.end : aside.end + 12])
    names_site = link.is_bare and is_home_page(link.address)
    if (names_site and not (ends_clause and has_figure)) or not (ends_clause or has_verb(link.before) or has_figure):
        return Decision(False, "the address of something just named")
    return Decision(True, "attached to the end of a statement")


def _is_clause(link: Link) -> bool:
    """Whether the link's text itself asserts something, as in "was [dropped in 2.0](…)"."""
    if link.is_bare:
        return False
    tokens = words(link.anchor)
    if re.search(r"[가-힣](?:했|었|였|았|한|된|는)다", link.anchor):
        return True
    verbs = verb_positions(tokens)
    last_before = words(link.before)[-1:]
    follows_auxiliary = bool(last_before) and last_before[0].lower() in AUXILIARIES | {
        "been",
        "now",
        "also",
        "not",
    }
    opens_phrase = bool(last_before) and last_before[0].lower() in (
        "the",
        "a",
        "an",
        "to",
        "of",
        "with",
        "for",
        "by",
    )
    if verbs == [0] and not follows_auxiliary and (opens_phrase or tokens[0][0].isupper()):
        return False  # A participle used as an adjective, or a title's first word.
    if follows_auxiliary and tokens and re.fullmatch(r"[a-z]+(?:ing|ed|en)", tokens[0]):
        return True
    return (
        bool(verbs)
        and (len(tokens) > 1 or not opens_phrase)
        and not re.match(r"(?:how|why|what|when)\b", link.anchor, re.I)
    )


def _is_trailing_title(link: Link) -> bool:
    """Chatbots append a page's title to a finished statement, with nothing in between."""
    tokens = words(link.before)
    return (
        not link.after.strip(" .。")
        and len(tokens) > 5
        and has_verb(link.before)
        and len(words(link.anchor)) > 1
        and link.anchor[0].isupper()
        and tokens[-1].lower() not in AUXILIARIES | _LEADS_ON
        and not tokens[-1].endswith(("ed", "ing"))
        and len(tokens) - 1 not in verb_positions(tokens)
        and link.before.rstrip()[-1] not in ",:"
    )


_LEADS_ON = word_set(
    """the a an of in on at to for from with by and or as like see our my your its their this that via use uses under
    about into than called named official new is be is also through over includes supports"""
)


def _cues(link: Link) -> list[tuple[float, str]]:
    """Weights for and against, each with its reason."""
    anchor, before, after, around = link.anchor, link.before, link.after, link.around
    whole = around if link.is_bare else f"{link.lead_in} {before}{anchor}{after}"
    is_row = link.sentence.block.kind == "row"
    is_statement = has_verb(whole)
    is_clause = _is_clause(link)
    is_measured = bool(_QUANTITY.search(whole))
    is_dated = bool(_YEAR.search(whole))
    is_trailing_title = not link.is_bare and _is_trailing_title(link)
    next_words = words(after)[:4]
    is_subject = len(words(before.rpartition(",")[2])) <= 3 and any(index < 2 for index in verb_positions(next_words))
    is_evidence = not link.is_bare and bool(_EVIDENCE_NOUN.search(f"{' '.join(words(before)[-1:])} {anchor}"))
    is_document = is_evidence or bool(
        _DOCUMENT_NOUN.search(anchor) or (_CHANGE_ID.fullmatch(anchor) and anchor[0] != "@")
    )
    speaks = (
        bool(
            _REPORTING.search(" ".join(next_words[:3]))
            or re.match(r"\W*[은는이가].*(?:밝혔|시사|보여|발표|나타났)", after)
        )
        or (is_subject and is_document)
    ) and not _OFFERS_CONTENT.search(" ".join(words(after)[:6]))
    statement_then_link = has_verb(before) and len(words(before)) > 1 and not _NAVIGATION.search(before[:-25])
    follows_statement = (link.is_bare or _EMPTY_ANCHOR.fullmatch(anchor)) and (
        (statement_then_link and before.rstrip().endswith((":", "：")))
        or (not words(before) and has_verb(link.lead_in))
    )
    is_backed = bool(_SEE_BEFORE.search(before)) and statement_then_link and (link.is_bare or is_measured or is_dated)
    in_code = any(start <= link.mention.start < end for start, end in link.sentence.block.code[:200])
    is_name = not is_clause and not is_evidence and not link.is_bare and not is_trailing_title
    slug = {word.lower() for word in words(re.sub(r"[-_./]", " ", unquote(link.address)))}
    names_page = is_name and all(word.lower() in slug for word in words(anchor.replace("-", " ")))
    return [
        (3 * is_clause, "its text states a fact"),
        (3 * (not link.is_bare and bool(_QUANTITY.search(anchor))), "its text gives a figure"),
        (3 * speaks, "the sentence reports what it says"),
        (3 * is_trailing_title, "its title is appended to a statement"),
        (3 * is_backed, "given to back the statement before it"),
        (1.5 * bool(follows_statement), "given after a statement"),
        (2 * (is_evidence and is_statement), "it is a study, report or announcement"),
        (1 * bool(_REPORTING.search(around)), "the sentence reports a finding"),
        (1.25 * (is_measured and is_statement), "it stands in a statement of figures"),
        (1 * (is_dated and is_statement), "it stands in a dated statement"),
        (1 * bool(_DATED_OR_SCHOLARLY.search(link.address)), "it leads to an article, paper or record"),
        (
            1 * (len(words(anchor)) > 3 and anchor[0].islower() and is_statement and not link.is_bare),
            "its text is part of a statement",
        ),
        (0.5 * (is_statement and not is_row), "it stands in a statement"),
        (-4 * _instructs(link), "part of an instruction or question"),
        (
            -3
            * (
                bool(_NAVIGATION.search(f"{before[-60:]} {'' if link.is_bare else anchor} {after[:40]}"))
                and not is_backed
                and not speaks
            ),
            "further reading",
        ),
        (-1.5 * bool(_READER.search(whole)), "the sentence addresses the reader"),
        (-1 * bool(_UNSETTLED.search(around)), "the sentence is a condition, plan or opinion"),
        (
            -2 * (is_home_page(link.address) and not is_trailing_title and not is_evidence),
            "a name linked to its home page",
        ),
        (
            -1 * (names_page or ((is_name and bool(_DEFINITION_PAGE.search(link.address))) and not speaks)),
            "a term linked to its definition",
        ),
        (-2 * (in_code and len(words(anchor)) < 3), "a name from code linked to its reference"),
        (-2 * (not is_statement and not is_clause), "no statement goes with it"),
        (
            -3 * bool(_CHANGE_NOTE.match(link.sentence.prose) and link.sentence.block.container("item")),
            "a change log's entry",
        ),
    ]
