"""The words and addresses that show why a writer gave a link."""

import re

from citeguard_ci.language.grammar import word_set
from citeguard_ci.patterns import lazy


def _any_of(alternatives: str, others: str = "") -> re.Pattern[str]:
    """`others` are for scripts in which words have no edges."""
    return lazy(rf"\b(?:{alternatives})\b{'|' if others else ''}{others}", re.IGNORECASE)


QUANTITY = lazy(
    r"[$€£¥₩]\s?\d|(?<![\w.#-])\d[\d,.]*+\s?"
    r"(?:[%×x](?![a-z])|(?:percent|times|million|billion|trillion|thousand)\b|[만억명배万億亿人倍米]|미터)"
    r"|(?<![\w.])\d{1,3},\d{3}|\b(?:doubled|halved|tripled|(?:half|a third|two thirds|a quarter) of)\b"
    r"|(?<![A-Z] )(?<![\w.#-])(?!19\d\d|20\d\d)\d+(?:\.\d+)?"
    r"(?: (?:[a-z]+[a-rtv-z]s|[kMGT]i?B|k?m|kg|people)|-(?:week|day|hour|month|year|fold))\b"
)
DATE = _any_of(
    r"(?:in|since|by|from|until|of|on|after|before) (?:\w+,? ){0,2}(?:1[5-9]|20)\d\d"
    r"|(?:since|as of|until) (?:\w+ )?v?\d+(?:\.\d+)*"
    r"|(?:added|removed|introduced|deprecated|fixed|dropped|shipped|released) (?:\w+ )?in (?:\w+ )?v?\d+(?:\.\d+)*",
    r"\d{4}\s?[년年]",
)
EVIDENCE_NOUN = _any_of(
    r"stud(?:y|ies)|surveys?|reports?|papers?|research|analys[ie]s|benchmarks?|measurements?|polls?|census|trials?"
    r"|audit|investigation|findings|statistics|figures|estimates?|leaderboard|announcement|press release|interview"
    r"|testimony|advisory|post-?mortem|experiments?|meta-analysis|minutes|filing|ruling|known (?:issues?|problem)"
    r"|bug|breach|incident|outage|vulnerability|disclosure|CVE-\d+",
    "연구|조사|보고서|논문|통계|発表|調査|研究|报告|调查",
)
DOCUMENT_NOUN = _any_of(
    "guide(?:lines)?|table|chart|spec|specification|standard|policy|licen[cs]e|manual|docs|documentation|page|article"
    "|post|changelog|notes|faq|readme|handbook|law|act|regulation|rules?|terms|rfc|pep|dashboard|datasheet|log|record"
)
REPORTING = _any_of(
    "found|finds|show(?:s|ed|n)?|says?|said|reports|reported|estimate[sd]|suggest(?:s|ed)?|indicate[sd]?|concluded?"
    "|reveal(?:s|ed)?|confirm(?:s|ed)?|state[sd]|note[sd]|claim(?:s|ed)|argue[sd]|observed|announced|warn(?:s|ed)"
    "|wrote|writes|measured|demonstrate[sd]?|recommends|specifies|mandates|told|admitted|cited|predicts?|discovered|published|mentioned"
    "|proven?|known to",
    "밝혔|밝힌|시사|발표|나타났|발견|보도|지적",
)
CAUSE_BEFORE = lazy(r"\b(?:due to|because(?: of)?|caused by|since|in fact|turns? out)\b[^,.;]{0,25}$", re.I)
JUDGEMENT = _any_of(
    "faster|slower|fastest|cheaper|safer|better|worse|largest|smallest|most|majority|no longer|not yet|still|already"
    "|never|deprecated|discontinued|broken|insecure|vulnerable|unsupported|widely|commonly|often|all (?:modern|major)"
)
OFFERS_CONTENT = _any_of(
    "how|more|details?|information|instructions|examples?|overview|introduction|explains|describes|covers|walks"
    "|documents|available|everything|all|list of|options|steps|you|your|it"
)
NAVIGATION = _any_of(
    r"see|refer to|check(?: out)?|read(?: more| about| the)|learn(?: more)?|visit|consult|head|go to|look at"
    r"|(?:can|may) be (?:found|downloaded|seen|viewed)|available(?= (?:at|on|from|for|here|online|in the)\b|\W*$)"
    r"|for (?:more|further|details|example usage)|more (?:info\w*|details?)|document(?:ing|ed)"
    r"|(?:is|are) (?:described|explained|listed|tracked|discussed|covered)|download\w*|thanks|contact|discussion"
    r"|reach out|join",
    "참고|참조|확인|자세한|参见|参考|详见|请|参照|ご覧|詳細|见",
)
SEE_BEFORE = lazy(
    r"[,;:(，—–-]\s*(?:see|refer to|cf\.|见|参见|详见)(?: also| the)?\s*$|(?:며|고|으나|는데),? [^.]{0,20}$",
    re.IGNORECASE,
)
READER = _any_of("you|your|you're|you'll|please|let's")
UNSETTLED = _any_of("if|should|would|maybe|might|propos(?:es?|al)|plan to|want|hope|consider")
EMPTY_ANCHOR = lazy(
    r"(?:click |the )?(?:here|this(?: \w+)?|link|more|read more|details|docs?|documentation|pdf|html|video|slides|demo"
    r"|code|website|site|home ?page|repo(?:sitory)?|github|download|example|screenshot|diff|commit|mirror|live|preview"
    r"|여기|링크|这里|こちら)\W*",
    re.IGNORECASE,
)
CHANGE_ID = lazy(
    r"(?:[\w./-]*[#!]|(?:gh|pr|issue|bug|bpo)[ #-]*)\d+|[0-9a-f]{7,40}|[A-Z]+-\d+|v?\d+(?:\.\d+)+", re.IGNORECASE
)
CHANGE_NOTE = lazy(
    r"(?:[\w-]+: )?(?:fix|add|remov|updat|chang|improv|bump|drop|support|allow|deprecat|renam)(?:e?[sd]|e|ped)?\b",
    re.IGNORECASE,
)
RELEASE_TITLE = lazy(
    r"\W*(?:v(?:ersion )?)?\d+\.\d+\.[\dx]|\W*v\d+\.\d|\W*(?:unreleased|added|changed|removed|fixed|(?:bug ?)?fixes"
    r"|(?:new )?features|(?:breaking |major |minor |patch |what's )?change[sd]|deprecated|enhancements)\W*$",
    re.IGNORECASE,
)
CHANGE_LOG = lazy(r"(?:^|/)(?:change[_-]?log|changes|release[_-]?notes)[^/]*(?:/[^/]+)?$", re.IGNORECASE)
LEADS_ON = word_set(
    """the a an of in on at to for from with by and or as like see our my your its their this that via use uses under
    about into than called named official new be also through over includes supports bug issue article post book"""
)

RECORD_ADDRESS = lazy(
    r"/(?:19|20)\d\d[/-]|/(?:news|blog|articles?|stor(?:y|ies)|press[\w-]*|posts?|papers?|abs|preprints?|status)/\w"
    r"|/(?:pull|commits?|issues|questions|advisories|comments|pipermail)/\w|show_bug|//(?:bugs|lists|blog|caniuse)\."
    r"|doi\.org/|\.pdf\b|pubmed|CVE-\d|lwn\.net/|lkml",
    re.IGNORECASE,
)
CHANGE_ADDRESS = lazy(r"/(?:pull|commit|issues|merge_requests)/\w")
DEFINITION_ADDRESS = lazy(
    r"wikipedia\.org/wiki/[^#]+$|//docs?\.|/(?:docs|api|reference|manual|library|man\d?)/|readthedocs", re.IGNORECASE
)
