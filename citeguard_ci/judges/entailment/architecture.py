"""Reads a model's config.json, and refuses any variant that the graph would compute wrongly."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from citeguard_ci.errors import CiteguardError

MAX_TOKENS = 512
LABELS = ("entailment", "neutral", "contradiction")

# Setting: (the value that the graph implements, what its absence means).
_FIXED_SETTINGS = {
    "model_type": ("deberta-v2", None),
    "relative_attention": (True, False),
    "share_att_key": (True, False),
    "position_biased_input": (False, True),
    "norm_rel_ebd": ("layer_norm", "none"),
    "hidden_act": ("gelu", "gelu"),
    "pooler_hidden_act": ("gelu", "gelu"),
    "type_vocab_size": (0, 0),
    "conv_kernel_size": (0, 0),
}


@dataclass(frozen=True)
class Architecture:
    layers: int
    heads: int
    width: int
    epsilon: float
    position_buckets: int
    max_distance: int
    label_rows: tuple[int, ...]
    """The classifier's row for each of LABELS."""


def read_architecture(folder: Path) -> Architecture:
    try:
        return _parse(json.loads((folder / "config.json").read_bytes()))
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise CiteguardError(
            f"Cannot use {folder / 'config.json'}: {cause}. "
            f"Choose a DeBERTa-v3 classifier with the labels {', '.join(LABELS)}."
        ) from error


def _parse(config: dict[str, Any]) -> Architecture:
    for setting, (needed, default) in _FIXED_SETTINGS.items():
        if config.get(setting, default) != needed:
            raise ValueError(f"{setting} is not {needed!r}")
    attention = config["pos_att_type"]
    if set(attention.split("|") if isinstance(attention, str) else attention) != {"c2p", "p2c"}:
        raise ValueError("pos_att_type is not c2p and p2c")
    rows = {label.lower(): int(row) for row, label in config["id2label"].items()}
    if set(rows) != set(LABELS) or sorted(rows.values()) != [0, 1, 2]:
        raise ValueError(f"its labels are {', '.join(rows)}")
    max_distance = config.get("max_relative_positions", -1)
    return Architecture(
        layers=_positive(config, "num_hidden_layers"),
        heads=_positive(config, "num_attention_heads"),
        width=_positive(config, "hidden_size"),
        epsilon=float(config.get("layer_norm_eps", 1e-7)),
        position_buckets=_positive(config, "position_buckets"),
        max_distance=max_distance if max_distance > 0 else _positive(config, "max_position_embeddings"),
        label_rows=tuple(rows[label] for label in LABELS),
    )


def _positive(config: dict[str, Any], setting: str) -> int:
    value = config[setting]
    if not isinstance(value, int) or value < 1:
        raise ValueError(f"{setting} is not a positive whole number")
    return value
