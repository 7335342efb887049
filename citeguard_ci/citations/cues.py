"""Weighs a link that is part of its sentence: nine in ten citations that people write look like any other link."""

import re
from urllib.parse import unquote

from citeguard_ci.citations import vocabulary as said
from citeguard_ci.citations.links import Link, is_home_page
from citeguard_ci.language.grammar import AUXILIARIES, has_verb, verb_positions, words
from citeguard_ci.patterns import lazy

THRESHOLD = 2.5
Cue = tuple[float, str]
_RELATIVE = lazy(r"\b(?:that|which|who|where|when|how|why|what)\b", re.IGNORECASE)


def states_fact(link: Link) -> bool:
    """Whether the link's own text asserts something, as in "was [dropped in 2.0](…)"."""
    if link.is_bare or link.is_code:
        return False
    if re.search(r"[가-힣](?:했|었|였|았|한|된|는)다", link.anchor):
        return True
    tokens = words(_RELATIVE.split(link.anchor)[0]) or [""]
    previous = "".join(words(link.before)[-1:]).lower()
    if previous in AUXILIARIES | {"been", "now", "also", "not"} and re.fullmatch(r"[a-z]+(?:ing|ed|en)", tokens[0]):
        return True
    if previous in ("which", "who", "it", "they") and len(tokens) > 1:
        return True
    verbs = verb_positions(tokens) if tokens[0] else []
    # A participle after a noun, as in "scripts documented in the wiki", asserts nothing.
    if len(verbs) == 1 and verbs[0] and re.match(r"\w+ed(?: (?:by|in|with)\b|$)", " ".join(tokens[verbs[0] :])):
        return bool(said.DATE.search(link.anchor))
    opens_phrase = not previous or previous in ("the", "a", "an", "to", "of", "with", "for", "by")
    return bool(verbs) and not (verbs == [0] and (opens_phrase or tokens[0][0].isupper()))


def _is_trailing_title(link: Link) -> bool:
    """Chatbots append a page's title to a finished statement, with nothing in between."""
    tokens = words(link.before)
    return (
        not link.is_bare
        and not link.after.strip(" .。")
        and len(tokens) > 5
        and has_verb(link.before)
        and len(words(link.anchor)) > 1
        and link.anchor[0].isupper()
        and tokens[-1].lower() not in AUXILIARIES | said.LEADS_ON
        and not tokens[-1].endswith(("ed", "ing"))
        and len(tokens) - 1 not in verb_positions(tokens)
        and link.before.rstrip()[-1] not in ",:"
    )


def _is_evidence(link: Link) -> bool:
    named = f"{' '.join(words(link.before)[-1:])} {link.anchor}"
    return not (link.is_bare or link.is_code) and bool(said.EVIDENCE_NOUN.search(named))


def _speaks(link: Link) -> bool:
    """Whether the link is the subject of a sentence that tells what it says."""
    following = words(re.split("[;:]", link.after)[0])
    is_document = _is_evidence(link) or said.DOCUMENT_NOUN.search(link.anchor) or said.CHANGE_ID.fullmatch(link.anchor)
    if said.OFFERS_CONTENT.search(" ".join(following[:6])) or (is_home_page(link.address) and not is_document):
        return False
    if said.REPORTING.search(link.after if re.match(r"\W*[은는이가]", link.after) else " ".join(following[:3])):
        return True
    is_subject = len(words(link.before.rpartition(",")[2])) <= 3 and min(verb_positions(following[:4]), default=9) < 2
    return bool(is_subject and is_document)


def _follows_statement(link: Link) -> bool:
    return has_verb(link.before) and len(words(link.before)) > 1 and not said.NAVIGATION.search(link.before[:-25])


def _is_backing(link: Link) -> bool:
    """As in "It closed in 1974, see …"."""
    is_checkable = said.QUANTITY.search(link.before) or said.DATE.search(link.before)
    is_record = link.is_bare or said.RECORD_ADDRESS.search(link.address)
    wants_more = re.match(r"\s*for (?:more|further|how|instructions|examples|usage)", link.after)
    return bool(said.SEE_BEFORE.search(link.before) and (is_checkable or (is_record and not wants_more)))


def _names_its_page(link: Link) -> bool:
    slug = {word.lower() for word in words(re.sub(r"[-_./]", " ", unquote(link.address)))}
    return all(word.lower() in slug for word in words(re.sub(r"[-_./]", " ", link.anchor)))


def weigh(link: Link) -> list[Cue]:
    """Each cue that applies, with its weight for (or against) a citation and its reason."""
    anchor, before, whole = link.anchor, link.before, link.whole
    block = link.sentence.block
    is_statement = has_verb(whole) or bool(said.QUANTITY.search(whole) and len(words(whole)) > 6 and not block.cells)
    is_clause, is_title, is_evidence, speaks = (
        states_fact(link),
        _is_trailing_title(link),
        _is_evidence(link),
        _speaks(link),
    )
    follows_statement = _follows_statement(link)
    is_backing = follows_statement and _is_backing(link)
    is_unnamed = link.is_bare or bool(said.EMPTY_ANCHOR.fullmatch(anchor))
    is_name = not (is_clause or is_evidence or link.is_bare or is_title or speaks)
    names_page = is_name and _names_its_page(link)
    is_phrase = not is_unnamed and not names_page and len(words(anchor)) > 1 and not anchor[0].isupper()
    own_clause = f"{re.split(r'[,;] ', before)[-1]}{anchor}{re.split(r'[,;] ', link.after)[0]}"
    nearby = f"{link.lead_in[-40:]} {before[-60:]} {'' if link.is_bare else anchor} {link.after[:40]}"
    cues: list[tuple[object, float, str]] = [
        (is_clause, 3, "its text states a fact"),
        (not link.is_bare and said.QUANTITY.search(anchor), 3, "its text gives a figure"),
        (speaks, 3, "the sentence reports what it says"),
        (is_title, 3, "its title is appended to a statement"),
        (is_backing, 3, "given to back the statement before it"),
        (is_evidence, 2, "it is a study, report or record"),
        (is_unnamed and follows_statement and before.rstrip().endswith((":", "：")), 1.5, "given after a statement"),
        (said.QUANTITY.search(whole), 1.25, "it stands in a statement of figures"),
        (said.DATE.search(whole), 1, "it stands in a dated statement"),
        (not link.is_bare and said.DATE.search(anchor), 1, "its text gives a date or version"),
        (said.RECORD_ADDRESS.search(link.address), 1.25, "it leads to an article, paper or record"),
        (said.REPORTING.search(link.around), 1, "the sentence reports a finding"),
        (said.CAUSE_BEFORE.search(before) or said.CAUSE_BEFORE.match(anchor[:12]), 0.75, "it is given as a cause"),
        (said.JUDGEMENT.search(own_clause) and not names_page, 0.75, "it stands in a disputable statement"),
        (is_phrase, 0.5 if len(words(anchor)) < 4 else 1, "its text is part of a statement"),
        (is_statement and not block.cells, 0.5, "it stands in a statement"),
        (link.instructs, -4, "part of an instruction"),
        (said.NAVIGATION.search(nearby) and not (is_backing or speaks), -3, "further reading"),
        (not (is_statement or is_clause), -4, "no statement goes with it"),
        (is_home_page(link.address) and not (is_title or is_evidence), -2, "a name linked to its home page"),
        (link.is_code, -2, "a name from code linked to its reference"),
        (said.READER.search(whole), -1.5 if said.READER.search(own_clause) else -0.5, "it addresses the reader"),
        (said.UNSETTLED.search(link.around), -1, "the sentence is a condition, plan or opinion"),
        (names_page or (is_name and said.DEFINITION_ADDRESS.search(link.address)), -1, "a term linked to its page"),
    ]
    return [(weight, why) for applies, weight, why in cues if applies]
