"""`setup`: fetch models ahead of time, for images and machines that will be offline."""

from argparse import Namespace

from citeguard_ci.cli.arguments import flag_settings
from citeguard_ci.judges.entailment.catalog import find_model
from citeguard_ci.judges.entailment.store import ensure
from citeguard_ci.settings.loading import load_settings


def run(arguments: Namespace) -> int:
    settings = load_settings(flag_settings(arguments))
    for name in arguments.models or [settings.model]:
        spec = find_model(name)
        print(f"The {spec.name} model is ready in {ensure(spec, settings.model_folder())}")
    return 0
