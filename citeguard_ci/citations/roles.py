"""Citation or pointer: is a link offered as evidence for its sentence, or only as somewhere to go?"""

import re
from typing import NamedTuple

from citeguard_ci.citations import vocabulary as said
from citeguard_ci.citations.attribution import attribution_span
from citeguard_ci.citations.cues import THRESHOLD, states_fact, weigh
from citeguard_ci.citations.links import Link, is_home_page, is_reading
from citeguard_ci.citations.sentences import Aside
from citeguard_ci.language.grammar import has_verb, words
from citeguard_ci.patterns import lazy

_ENDS_CLAUSE = lazy(r"\s*(?:[.,;。，]|$|[A-Z(\[]|and\b|but\b|while\b)")
_AUTHOR_YEAR = lazy(r"[A-Z][\w’'-]+(?: et al\.?,?| (?:and|&) [A-Z][\w’'-]+,?|,) (?:19|20)\d\d[a-z]?")
_ACCORDING_TO = lazy(r"에\s?(?:따르면|의하면)|によ(?:ると|れば)")


class Decision(NamedTuple):
    is_citation: bool
    why: str


def decide_role(link: Link) -> Decision:
    sentence, mention = link.sentence, link.mention
    if mention.style == "marker":
        return Decision(True, "a footnote or marker on a statement")
    if not link.anchor:
        return Decision(False, "an image or badge")
    if sentence.block.kind == "heading":
        return Decision(False, "in a heading")
    aside = sentence.aside_of(mention)
    is_attributed = not aside and attribution_span(sentence, mention) and not link.instructs
    if is_attributed and (len(words(link.around)) > 3 or link.introduces):
        return Decision(True, "the sentence attributes its statement to it")
    is_listed_change = sentence.block.container("item") or said.CHANGE_ADDRESS.search(link.address)
    if link.in_change_log and is_listed_change and not (aside and aside.declared):
        return Decision(False, "part of a change log")
    if not is_reading(link.address):
        return Decision(False, "a download, a code file or an index")
    if not aside and sentence.prose.endswith(("?", "？")):
        return Decision(False, "part of a question")
    if aside:
        return _aside_role(link, aside)
    if link.introduces == "quote" and len(words(link.after)) < 5 and not is_home_page(link.address):
        return Decision(True, "it introduces a quotation")
    if not sentence.block.cells and len(words(link.around)) < 2 and not states_fact(link):
        return Decision(False, "a link on its own, as in a list of links")
    if said.CHANGE_NOTE.match(sentence.prose) and sentence.block.container("item"):
        return Decision(False, "a change log's entry")
    is_term = link.anchor.isalpha() and link.anchor.isascii() and not said.DOCUMENT_NOUN.search(link.anchor)
    if is_term and link.address and "//" not in link.address and not said.EVIDENCE_NOUN.search(link.anchor):
        return Decision(False, "a term linked to another page of the docs")
    cues = weigh(link)
    if sum(weight for weight, _ in cues) >= THRESHOLD:
        return Decision(True, max(cues)[1])
    weight, why = min(cues, default=(0, ""))
    return Decision(False, why if weight < 0 else "nothing offers it as evidence")


def _aside_role(link: Link, aside: Aside) -> Decision:
    block = link.sentence.block
    prose = f"{link.lead_in} {link.sentence.prose[:1000]}".strip()
    if len(words(prose)) < 3 and not re.search(r"\d", prose):
        return Decision(False, "no statement goes with it")
    if aside.declared:
        return Decision(True, "named as the statement's source")
    if _AUTHOR_YEAR.fullmatch(link.anchor) and len(words(prose)) > 4 and re.search(r"\d", prose):
        return Decision(True, "an author and year on a statement of figures")
    if _ACCORDING_TO.match(block.text, aside.end):
        return Decision(True, "the sentence attributes its statement to it")
    says_see = re.match(r".\s*(?:see|참고|참조)", block.text[aside.start : aside.end], re.IGNORECASE)
    is_change = said.CHANGE_ID.fullmatch(link.anchor) or (said.CHANGE_NOTE.match(prose) and block.container("item"))
    if link.anchor.startswith("@") or (is_change and not says_see):
        return Decision(False, "a change log's reference to an issue, commit or author")
    is_example = re.match(r".\s*e\.g", block.text[aside.start : aside.end]) and is_home_page(link.address)
    if link.is_code or is_example or (is_home_page(link.address) and re.fullmatch(r"[a-z]+", link.anchor)):
        return Decision(False, "the name of a tool or setting")
    has_figure = bool(said.QUANTITY.search(prose) or said.DATE.search(prose))
    if not has_figure:
        is_record = said.RECORD_ADDRESS.search(link.address)
        if (said.EMPTY_ANCHOR.fullmatch(link.anchor) or says_see) and not is_record:
            return Decision(False, "further reading")
        if link.instructs or (said.READER.search(prose) and block.text[aside.start] != "["):
            return Decision(False, "part of an instruction")
        if not has_verb(prose) and len(words(prose)) < 7:
            return Decision(False, "no statement goes with it")
    ends_clause = bool(_ENDS_CLAUSE.match(block.text[aside.end : aside.end + 12]))
    is_complete = has_verb(link.before) and "".join(words(link.before)[-1:]) not in said.LEADS_ON
    names_site = link.is_bare and is_home_page(link.address) and not (ends_clause and has_figure)
    if names_site or not (ends_clause or is_complete or (has_figure and link.is_bare)):
        return Decision(False, "the address of something just named")
    return Decision(True, "attached to the end of a statement")
