"""`merge`: join the JSON reports of a run's shards."""

from argparse import Namespace
from dataclasses import replace

from citeguard_ci.cli.arguments import flag_settings
from citeguard_ci.cli.output import deliver
from citeguard_ci.errors import CiteguardError
from citeguard_ci.inputs import read_input
from citeguard_ci.pipeline.shards import merge
from citeguard_ci.records.reports import Report
from citeguard_ci.reports.json_report import parse
from citeguard_ci.settings.loading import load_settings


def run(arguments: Namespace) -> int:
    report = merge([_read(name) for name in arguments.files])
    return deliver(replace(report, strict=report.strict or load_settings(flag_settings(arguments)).strict), arguments)


def _read(name: str) -> Report:
    text = read_input(name)
    try:
        return parse(text)
    except CiteguardError as error:
        raise CiteguardError(f"{name}: {error}") from None
