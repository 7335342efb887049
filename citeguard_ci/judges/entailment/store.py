"""Keeps built models on disk. A model's folder appears whole or not at all."""

import shutil
import sys
from pathlib import Path

from citeguard_ci.errors import CiteguardError
from citeguard_ci.judges.entailment.catalog import ModelSpec
from citeguard_ci.judges.entailment.layout import CHECKSUMS, TOKENIZER, write_checksums


class ModelUnavailable(CiteguardError):
    """The model is not on this machine and could not be downloaded."""


def is_ready(spec: ModelSpec, model_dir: Path) -> bool:
    try:
        return (model_dir / spec.identity / CHECKSUMS).is_file()
    except OSError:
        return False


def ensure(spec: ModelSpec, model_dir: Path) -> Path:
    """The built model's folder, after downloading and building it if this is its first use."""
    if not is_ready(spec, model_dir):
        try:
            _install_under_lock(spec, model_dir)
        except OSError as error:
            raise CiteguardError(
                f"Cannot store the {spec.name} model in {model_dir}: {error}. "
                "Free some space, or set CITEGUARD_MODEL_DIR to a writable folder."
            ) from error
    return model_dir / spec.identity


def _install_under_lock(spec: ModelSpec, model_dir: Path) -> None:
    from filelock import FileLock, Timeout

    model_dir.mkdir(parents=True, exist_ok=True)
    lock = FileLock(model_dir / f"{spec.identity}.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        print(f"citeguard-ci: waiting for another run to prepare the {spec.name} model", file=sys.stderr)
        lock.acquire()
    try:
        if not is_ready(spec, model_dir):
            _install(spec, model_dir / spec.identity, model_dir / f"{spec.identity}.partial")
    finally:
        lock.release()


def _install(spec: ModelSpec, folder: Path, staging: Path) -> None:
    for leftover in (staging, folder):
        shutil.rmtree(leftover, ignore_errors=True)
    built = staging / "built"
    built.mkdir(parents=True)
    try:
        source = spec.source if isinstance(spec.source, Path) else _download(spec, staging / "download")
        _build(spec, source, built)
        built.rename(folder)
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def _download(spec: ModelSpec, folder: Path) -> Path:
    from citeguard_ci.judges.entailment.download import DownloadFailed, download

    try:
        download(spec, folder)
    except DownloadFailed as error:
        raise ModelUnavailable(
            f"Cannot download the {spec.name} model ({spec.source}) from Hugging Face: {error}. "
            "Check the network and disk space, or set HF_ENDPOINT to a mirror; then run `citeguard-ci setup`."
        ) from error
    return folder


def _build(spec: ModelSpec, source: Path, target: Path) -> None:
    from safetensors import SafetensorError

    from citeguard_ci.judges.entailment.deberta import write_graph
    from citeguard_ci.judges.entailment.runtime import EntailmentModel

    try:
        write_graph(source, target, spec.block_size)
        shutil.copyfile(source / TOKENIZER, target / TOKENIZER)
        write_checksums(target)
        # Only a model that has given an answer is published.
        EntailmentModel(target).score([("It runs.", "It works.")])
    except (SafetensorError, CiteguardError, ValueError, TypeError, IndexError) as error:
        # A CiteguardError's own advice would name the staging folder.
        cause = error.__cause__ or error
        raise CiteguardError(
            f"Cannot build a model from {spec.source}: {cause}. "
            "Its files must be a complete DeBERTa-v3 classifier; download them again."
        ) from error
