"""Just enough grammar to tell a statement from a name or an instruction, with no model."""

import re

from citeguard_ci.patterns import lazy

CJK = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_WORD = lazy(rf"[\u3040-\u30ff\u3400-\u9fff]{{1,2}}|[^\W_\u3040-\u30ff\u3400-\u9fff]+(?:['’.,-][^\W_{CJK}]+)*")


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


AUXILIARIES = word_set(
    """is are was were has have had does did do will would can cannot could may might must shall should isn't
    aren't wasn't weren't hasn't haven't hadn't doesn't didn't don't won't wouldn't can't couldn't it's that's
    there's we've they've we're they're i've"""
)
_IRREGULAR_PAST = word_set(
    """arose ate became began bought broke brought built came caught chose drew drove fell felt flew forbade
    fought found froze gave got grew held kept knew led left lost made meant met overtook paid ran rose said sank
    saw sent shot shrank shut sold spent spoke stood stole struck taught thought threw told took went withdrew won
    wore wrote born written given taken shown known seen done chosen driven grown broken"""
)
# Verbs that are seldom nouns, so that their plain form counts too.
_VERBS = word_set(
    """accept achieve add affect agree allow appear apply argue avoid ban become begin believe belong bring carry
    come consist consume contain continue cover create decrease define depend deprecate describe disable disagree
    eliminate emit employ enable encourage enforce ensure exceed exclude exist expect expire fail fall forbid
    generate get give go grow happen hold ignore implement improve include indicate introduce involve keep know lack
    lose make mean occur offer operate outperform pay perform prefer prevent produce prohibit prove provide
    publish raise
    reach receive recommend reduce refuse reject rely remain remove replace represent require retain rise say seem
    sell send serve spend stop suffer suggest take tend treat weigh write"""
)
# Verbs that are often nouns: they count only with -s and an object after them.
_NOUN_VERBS = word_set(
    """account aim block boost break cap cause change claim cost cut date default double draw drop end estimate find
    flood force handle help host increase last lead lean leave limit list live look lower measure need note open
    plan process put rank read report result return run save seat set ship show span start state store support
    total turn use work yield"""
)
_NOT_PAST = word_set("hundred speed need feed seed embed red bed shed indeed exceed proceed succeed")
_BEFORE_VERB = word_set("it he she which who longer never also still now always")
_NOT_VERBS = word_set("as its his this always perhaps sometimes towards unless whereas besides less across")
_DETERMINERS = word_set("the a an this that these those its their our my your his her some any every each of")
_PREPOSITIONS = word_set("of for and or in on at to by with from about")
_COMMANDS = word_set(
    """add ask avoid browse build call change check choose click clone compare configure consider consult contact
    copy create define deploy disable discover don't download edit email enable ensure enter explore feel file find
    follow fork get give go grab head help import include install join jump keep launch learn let let's log look
    make move navigate open pass pick please put reach read refer register remember remove replace report request
    review run search see select send set share sign start submit subscribe take tell try turn update upgrade use
    view visit watch write"""
)
_OPENERS = word_set("also alternatively and but finally first just next now optionally or otherwise simply so then")
_SUBORDINATE = lazy(r"(?:if|to|for|when|once|before|after|in order|while|unless)\b[^,]{0,200},\s*", re.I)
_CJK_PREDICATE = lazy(
    r"[가-힣](?:다|요|함|됨|음|으며|하며|이며|고|지만|는데)(?![가-힣])|(?:です|ます|した|ある|いる|ない|れる|する|だ|た)(?![\u3040-\u309f])"
    r"|[\u3400-\u9fff]{4}[^\u3040-\u30ff]{0,40}[。，]|[是为有了于]"
)
_CJK_COMMAND = lazy(r"(?:세요|십시오|바랍니다|ください)\W*$|^请")


def words(text: str) -> list[str]:
    """Words in any script. Chinese and Japanese count as one word for every two characters."""
    return _WORD.findall(text)


def _base_forms(word: str) -> set[str]:
    return {
        word[:-1],
        word[:-2] if word.endswith("es") else "",
        word[:-3] + "y" if word.endswith("ies") else "",
    }


def _is_verb(before: str, word: str, after: str) -> bool:
    if word in AUXILIARIES:
        return True
    if (before in _DETERMINERS and before not in ("this", "that", "these", "each")) or before == "to":
        return False
    if word in _IRREGULAR_PAST or word in _VERBS:
        return True
    if word.endswith("ed"):
        return len(word) > 3 and word not in _NOT_PAST and "-" not in word
    if word.endswith("s"):
        bases = _base_forms(word)
        has_object = bool(after) and (after not in _PREPOSITIONS or after in ("to", "in", "at", "on", "with", "from"))
        if before in _BEFORE_VERB or (after in ("the", "a", "an", "its") and not word.endswith(("ss", "us", "'s"))):
            return word not in _NOT_VERBS
        return bool(bases & _VERBS) or (has_object and bool(bases & _NOUN_VERBS))
    return False


def verb_positions(tokens: list[str]) -> list[int]:
    """Where English verbs stand. A capitalised word inside a sentence is part of a name or title."""
    lowered = ["", *(token.lower().replace("’", "'") for token in tokens), ""]
    return [
        index
        for index, token in enumerate(tokens)
        if (index == 0 or token[0].islower()) and _is_verb(*lowered[index : index + 3])
    ]


def has_verb(text: str) -> bool:
    return bool(verb_positions(words(text)) or _CJK_PREDICATE.search(text))


def is_command(sentence: str) -> bool:
    """Whether a sentence tells the reader to do something."""
    if _CJK_COMMAND.search(sentence):
        return True
    if clause := _SUBORDINATE.match(sentence):
        sentence = sentence[clause.end() :]
    tokens = [token.lower().replace("’", "'") for token in words(sentence[:120])]
    while tokens and tokens[0] in _OPENERS:
        tokens.pop(0)
    if not tokens or tokens[0] not in _COMMANDS:
        return False
    # "Use of moss rose" and "Build times fell" begin with a noun.
    following = tokens[1:4]
    if following[:1] == ["of"] or (following[:1] and following[0] in AUXILIARIES - {"do"}):
        return False
    is_noun_phrase = following[:1] and following[0] not in _DETERMINERS | _PREPOSITIONS | {
        "sure",
        "more",
        "out",
    }
    return not (is_noun_phrase and any(word in AUXILIARIES or word in _IRREGULAR_PAST for word in following[1:2]))
