"""Fetches a model's files from Hugging Face at the pinned revision."""

import logging
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

import httpx2
from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url
from huggingface_hub.utils.tqdm import disable_progress_bars

from citeguard_ci.judges.entailment.catalog import SOURCE_FILES, ModelSpec


class DownloadFailed(Exception):
    pass


def download(spec: ModelSpec, folder: Path) -> None:
    repository = str(spec.source)
    try:
        with _hub_silenced():
            # One request with no retries: without a network, a download would back off for a long time.
            get_hf_file_metadata(hf_hub_url(repository, SOURCE_FILES[0], revision=spec.revision))
            print(
                f"citeguard-ci: downloading the {spec.name} model ({spec.download_megabytes} MB, once)",
                file=sys.stderr,
            )
            for name in SOURCE_FILES:
                show_progress = name.endswith(".safetensors") and sys.stderr.isatty()
                with nullcontext() if show_progress else disable_progress_bars():
                    hf_hub_download(repository, name, revision=spec.revision, local_dir=folder)
    # The hub's transfer library reports its failures as RuntimeError.
    except (httpx2.HTTPError, httpx2.InvalidURL, OSError, RuntimeError, ValueError) as error:
        raise DownloadFailed(str(error).strip().partition("\n")[0] or type(error).__name__) from error


@contextmanager
def _hub_silenced() -> Iterator[None]:
    logger = logging.getLogger("huggingface_hub")
    level = logger.level
    logger.setLevel(logging.CRITICAL)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logger.setLevel(level)
