"""`verify`: claim/source pairs in, verdicts out."""

import json
from argparse import Namespace
from contextlib import closing

from citeguard_ci.cli.output import complain
from citeguard_ci.cli.progress import Progress
from citeguard_ci.cli.project import open_project
from citeguard_ci.errors import CiteguardError
from citeguard_ci.inputs import json_lines, read_input
from citeguard_ci.pipeline.examination import Examiner
from citeguard_ci.pipeline.verifying import parse_row, verify_rows


def run(arguments: Namespace) -> int:
    text = read_input(arguments.file)
    name = "<stdin>" if arguments.file == "-" else arguments.file
    if not text.strip():
        complain(f"{name} has no rows, so nothing was checked.")
    if text.lstrip().startswith("["):
        raise CiteguardError(f"{name}:1: this is a JSON list. Give one object a line, as `jq -c '.[]'` writes them.")
    with open_project(arguments) as project, closing(Examiner(project.settings)) as examiner:
        rows = [parse_row(row, where, project.folder) for where, row in json_lines(text, name)]
        with closing(Progress()) as progress:
            results = verify_rows(rows, project.workspace.working_tree, examiner, progress)
        for note in examiner.notes():
            complain(note)
    for result in results:
        print(json.dumps(result))
    return int(any(result["blocks"] for result in results))
