import pytest

from citeguard_ci.language.titles import names_another_paper

TITLE = "Tidal mixing and the decline of kelp forests: evidence from <i>Laminaria</i> beds in Tromsø"
OTHER = "Sleep deprivation impairs memory in older adults"
DOI = "https://doi.org/10.1234/abc.5"
STYLES = [
    "Vale, A., & Roe, B. C. (2015). {}. Marine Ecology, 12(3), 45–67. " + DOI,
    "Vale, A. (2015). {}. " + DOI,
    "[3] A. Vale and B. Roe, “{},” Marine Ecology, vol. 12, pp. 45–67, 2015, doi: 10.1234/abc.5.",
    "Vale A, Roe BC. {}. Mar Ecol. 2015;12(3):45-67. doi:10.1234/abc.5",
    "Vale, A. et al. {}. Nature 521, 436–444 (2015).",
    'Vale, Ann, and Bo Roe. "{}." Marine Ecology 12, no. 3 (2015): 45.',
    "Ann Vale and Bo Roe. 2015. {}. In Proceedings of Oceans. 45–67.",
    "Ann Vale and Bo van Roe. {}. Marine Ecology, 12:45, 2015.",
    "Vale, A. (2015) ‘{}’, Marine Ecology, 12(3), pp. 45–67.",
]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("title", [OTHER, "Sleep Deprivation Impairs Working Memory in Older Adults"])
def test_another_title_is_a_mismatch(style, title):
    assert names_another_paper(style.format(title), [TITLE])


def test_a_linked_title_is_a_mismatch():
    assert names_another_paper("Sleep Deprivation Impairs Working Memory in Older Adults", [TITLE])


@pytest.mark.parametrize("style", [*STYLES, "{}"])
@pytest.mark.parametrize(
    "title",
    [
        "Tidal mixing and the decline of kelp forests",
        "TIDAL MIXING AND THE DECLINE OF KELP FORESTS: EVIDENCE FROM LAMINARIA BEDS IN TROMSO",
        "Tidal mixing",
        r"Evidence from \emph{Laminaria} beds in Troms{\o}",
        "Kelp forest declines and tides",
        "Gezeitenmischung und der Rückgang der Tangwälder",
        "Le brassage des marées et le recul des laminaires",
        "Приливное перемешивание и сокращение лесов",
        "潮汐混合与海藻林的衰退",
    ],
)
def test_the_same_title_in_another_form_is_not(style, title):
    assert not names_another_paper(style.format(title), [TITLE])


@pytest.mark.parametrize(
    "entry",
    [
        "",
        "Vale et al., Nature 521, 436 (2015).",
        "See the discussion of sample size in",
        "Vale, A. (2015). Proceedings of the National Academy of Sciences, 112(3), 45.",
        "Vale, A. (2015). Environmental Science and Technology.",
        "Vale A, Roe B. Estuarine Coastal and Shelf Science. 2015;12:45.",
        "A. Vale and B. Roe, Phys. Rev. Lett. 116, 061102 (2016).",
        "Vale, A.; Roe, B. J. Am. Chem. Soc. 2015, 137, 45.",
        "Vale A, Roe B. Nucleic acids research. 2015;43:1.",
        "Vale, A. (2015). Nature reviews molecular cell biology, 16, 45.",
        "Vale et al. (2015) found that warming was the main driver.",
        "Vale et al. (2015). See the second table for the raw counts.",
        "Vale et al. (2015). Sample sizes are small, so treat with care.",
        "Vale et al. (2015). A good survey of the field.",
        "Vale et al. (2015). Numbers rounded to the nearest hundred.",
        "Vale et al. (2015), p. 4: “The effect vanished in the northern plots.”",
        "Vale et al., “The effect vanished in the northern plots,” p. 4.",
        "“The effect vanished in the northern plots.” Vale et al., Nature 521, 436 (2015).",
        "The original study of the northern plots",
        "Intergovernmental Panel on Climate Change Working Group Two",
        "Ann Vale, Bo Roe, Cy Dunn and Di Poe. Nature, 2015.",
        "Ann B. Vale and Christopher Roe. Marine Ecology 12, 45 (2015).",
        "Vale, A. (2015). Growth of the holdfast. In B. Roe (Ed.), Tidal mixing and the decline of kelp forests.",
    ],
)
def test_an_entry_that_names_no_other_paper_is_not(entry):
    assert not names_another_paper(f"{entry} {DOI}", [TITLE])


@pytest.mark.parametrize("titles", [[], [""], ["Zur Elektrodynamik bewegter Körper"], ["深度学习"], [TITLE, OTHER]])
def test_no_comparable_title_is_no_mismatch(titles):
    assert not names_another_paper(STYLES[0].format(OTHER), titles)
