"""Every rule, with its default level and the words that reports use for it."""

from typing import Literal, NamedTuple

Level = Literal["error", "warning"]


class Rule(NamedTuple):
    level: Level
    title: str
    meaning: str
    cure: str


# Worst first: reports with little room keep this order.
RULES = {
    "contradicted": Rule(
        "error",
        "The source contradicts the claim",
        "The source was read, and it says something that cannot be true together with the claim.",
        "Reword the claim to match the source, or cite a source that says it.",
    ),
    "figure-mismatch": Rule(
        "error",
        "The source gives another figure",
        "The source gives another number, date or unit for the same fact.",
        "Use the source's figure, or cite the source that yours came from.",
    ),
    "misquote": Rule(
        "error",
        "The quotation is not in the source",
        "Words presented as a quotation from the source do not appear in it.",
        "Copy the source's words exactly, or drop the quotation marks and paraphrase.",
    ),
    "unsupported": Rule(
        "error",
        "The source does not say this",
        "The whole source was read, and nothing in it states the claim.",
        "Cite a source that says it, or remove the claim.",
    ),
    "retracted-source": Rule(
        "error",
        "The cited paper is retracted",
        "The paper's registry marks it as retracted.",
        "Cite other work. If the retraction is your subject, ignore this citation with a comment.",
    ),
    "wrong-reference": Rule(
        "error",
        "The identifier belongs to another paper",
        "A reference entry's DOI or arXiv id belongs to another paper than its title names.",
        "Look the paper up by its title, and copy its identifier from the publisher.",
    ),
    "dead-source": Rule(
        "error",
        "The source does not exist",
        "The source is provably gone or never existed, and no archive copy was found.",
        "Correct the address, or cite another source.",
    ),
    "ghost-citation": Rule(
        "error",
        "The marker names nothing",
        "A footnote, number, reference label or retrieval id has no definition, or a chatbot left its marker behind.",
        "Add the source that the marker stands for, or delete the marker.",
    ),
    "malformed-citation": Rule(
        "error",
        "The marker is made up",
        "A document written from retrieved chunks cites something that is not one of their ids.",
        "Replace the marker with the id of the chunk that says this.",
    ),
    "partially-supported": Rule(
        "warning",
        "The source supports only part of the claim",
        "The core of the claim is in the source, but a detail differs or is absent.",
        "Remove the detail that the source lacks, or add a source for it.",
    ),
    "uncertain": Rule(
        "warning",
        "The claim could not be confirmed",
        "The judge found neither clear support nor a clear fault.",
        "Compare the claim with the source yourself.",
    ),
    "unreachable-source": Rule(
        "warning",
        "The source could not be read",
        "The claim was not checked: its source is blocked, paywalled, private, too slow or not text.",
        "Check the claim yourself, or cite a copy that can be read.",
    ),
    "archived-source": Rule(
        "warning",
        "Only an archive copy could be read",
        "The source is gone or blocked, so the claim was judged against a copy in the Wayback Machine.",
        "Cite the archive copy instead.",
    ),
}
