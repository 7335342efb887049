"""Which models can be used, and the names they are cached under."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from citeguard_ci.errors import CiteguardError
from citeguard_ci.judges.entailment.architecture import read_architecture

# Raise this when the built files change, so that old builds and their verdicts are not reused.
GRAPH_FORMAT = 1
SOURCE_FILES = ("config.json", "tokenizer.json", "model.safetensors")


@dataclass(frozen=True)
class ModelSpec:
    name: str
    source: str | Path
    """A Hugging Face repository, or a local folder."""
    revision: str
    """The repository's commit, or the folder's fingerprint."""
    download_megabytes: int = 0
    block_size: int = 32
    """Values per 8-bit scale. 128 is faster, but doubles the error of a sensitive model."""

    @property
    def identity(self) -> str:
        """Changes whenever the scores could. Safe as a folder name."""
        return f"{self.name}-{self.revision[:16]}-v{GRAPH_FORMAT}"


MODELS = {
    spec.name: spec
    for spec in (
        ModelSpec(
            "base",
            "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
            "6f5cf0a2b59cabb106aca4c287eed12e357e90eb",
            download_megabytes=378,
            block_size=128,
        ),
        ModelSpec(
            "large",
            "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli",
            "b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7",
            download_megabytes=879,
            block_size=128,
        ),
        ModelSpec(
            "multilingual",
            "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
            "b5113eb38ab63efdd7f280f8c144ea8b13f978ce",
            download_megabytes=574,
        ),
    )
}


def find_model(name_or_folder: str | Path) -> ModelSpec:
    """A catalogued name wins over a folder of that name; `./base` means the folder."""
    if isinstance(name_or_folder, str) and name_or_folder in MODELS:
        return MODELS[name_or_folder]
    try:
        folder = Path(name_or_folder).expanduser().resolve()
        fingerprint = _fingerprint(folder)
    except (OSError, RuntimeError, ValueError) as error:
        raise CiteguardError(
            f"Cannot use the model '{name_or_folder}' ({error}). Name one of {', '.join(MODELS)}, "
            f"or a folder that holds {', '.join(SOURCE_FILES)}."
        ) from error
    read_architecture(folder)
    return ModelSpec("local", folder, fingerprint)


def _fingerprint(folder: Path) -> str:
    # Sizes and times, because hashing the weights would slow down every commit.
    stats = [(folder / name).stat() for name in SOURCE_FILES]
    summary = (str(folder), [(stat.st_size, stat.st_mtime_ns) for stat in stats])
    return hashlib.sha256(repr(summary).encode()).hexdigest()
