"""`extract`: what would be judged, and why."""

import sys
from argparse import Namespace

from citeguard_ci.cli.project import open_project
from citeguard_ci.pipeline.extraction import extract_change
from citeguard_ci.reports.references import render_references


def run(arguments: Namespace) -> int:
    with open_project(arguments) as project:
        extractions = extract_change(project.whole(arguments.paths), project.settings)
    references = [each for found in extractions for each in found.references]
    faults = [each for found in extractions for each in found.faults]
    sys.stdout.write(render_references(arguments.format, references, faults))
    return 0
