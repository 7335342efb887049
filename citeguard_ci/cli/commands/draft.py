"""`draft`: only an approved draft reaches standard output."""

import sys
from argparse import Namespace
from contextlib import closing

from citeguard_ci.citations.context import read_context
from citeguard_ci.cli.output import complain
from citeguard_ci.cli.project import open_project
from citeguard_ci.drafting import attempts
from citeguard_ci.errors import CiteguardError
from citeguard_ci.llm.client import ChatClient
from citeguard_ci.llm.endpoint import find_endpoint
from citeguard_ci.pipeline.texts import TextChecker
from citeguard_ci.reports import render
from citeguard_ci.reports.inert import log_block


def run(arguments: Namespace) -> int:
    with open_project(arguments) as project:
        settings = project.settings
    endpoint = find_endpoint(settings)
    if not endpoint or (endpoint.needs_key and not endpoint.key):
        raise CiteguardError(
            "`draft` needs an LLM to write. Set CITEGUARD_JUDGE_PRESET and CITEGUARD_JUDGE_KEY, "
            "or CITEGUARD_JUDGE_URL and CITEGUARD_JUDGE_MODEL."
        )
    chunks, writer = read_context(settings.context), ChatClient(endpoint, settings)
    with closing(TextChecker(settings)) as checker:
        for number, attempt in enumerate(attempts(arguments.topic, chunks, writer, checker, arguments.revise), 1):
            sys.stderr.write(render("text", attempt.report))
            if not attempt.objection:
                complain(f"draft {number} is approved.")
                sys.stdout.write(log_block(attempt.text))
                return 0
            complain(f"draft {number} is blocked. {attempt.objection}")
    return 1
