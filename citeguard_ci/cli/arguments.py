"""Every command's flags."""

from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, HelpFormatter, Namespace
from collections.abc import Callable
from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import Any

from citeguard_ci.reports import FORMATS
from citeguard_ci.settings import JUDGES, Settings, values
from citeguard_ci.version import __version__

# A fixed width, because measuring the terminal costs every run an import.
_HELP = partial(HelpFormatter, width=100)


def parse_arguments(argv: list[str]) -> Namespace:
    parser = ArgumentParser(
        prog="citeguard-ci",
        description="Check that the sources a document cites say what its sentences say.",
        epilog="Exit 0: passed. Exit 1: findings at error level. Exit 2: could not do the job.",
        allow_abbrev=False,
        formatter_class=_HELP,
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, (summary, *adders) in _COMMANDS.items():
        command = commands.add_parser(
            name, help=summary, description=summary, allow_abbrev=False, formatter_class=_HELP
        )
        if name in argv[:1]:
            for add in adders:
                add(command)
    if "--hook" in argv:
        # pre-commit passes a file called "-notes.md" as it is.
        argv = [f"./{each}" if each[:1] == "-" and "." in each and Path(each).is_file() else each for each in argv]
    arguments, extra = parser.parse_known_args(argv)
    # Before Python 3.12, argparse gives up on paths that follow a flag that follows a path.
    if hasattr(arguments, "paths") and not any(each.startswith("-") and each != "-" for each in extra):
        arguments.paths += extra
    elif extra:
        parser.error(f"unrecognized arguments: {' '.join(extra)}")
    return arguments


def flag_settings(arguments: Namespace) -> dict[str, Any]:
    """The settings that flags gave. An absent flag leaves no attribute, so that other sources can speak."""
    given = {each.name: getattr(arguments, each.name) for each in fields(Settings) if hasattr(arguments, each.name)}
    if "allowed_hosts" in given:
        given["allowed_hosts"] = frozenset(given["allowed_hosts"])
    return given


def _typed(parse: Callable[[str], Any]) -> Callable[[str], Any]:
    def convert(text: str) -> Any:
        try:
            return parse(text)
        except ValueError as error:
            raise ArgumentTypeError(str(error)) from None

    return convert


_path = _typed(values.path)


def _report_file(text: str) -> tuple[str, Path]:
    name, _, file = text.partition("=")
    if name not in FORMATS or not file:
        raise ValueError(f"use NAME=FILE, where NAME is one of {', '.join(FORMATS)}")
    if file == "-":
        raise ValueError(f"use --format {name} for standard output")
    return name, Path(file)


def _paths(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="*",
        metavar="PATH",
        help="files or folders; - is standard input (default: every tracked document)",
    )


def _changes(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("only what changed")
    which = group.add_mutually_exclusive_group()
    which.add_argument("--staged", action="store_true", help="citations that the index adds or changes")
    which.add_argument("--base", metavar="REF", help="citations added or changed since the merge base with REF")
    which.add_argument("--hook", action="store_true", help="what the pre-commit framework asks for")
    group.add_argument("--head", metavar="REF", help="with --base, the version to check (default: HEAD)")


def _reading(parser: ArgumentParser) -> None:
    parser.add_argument("--all-links", action="store_true", default=SUPPRESS, help="treat pointers as citations")
    parser.add_argument(
        "--context", type=_path, default=SUPPRESS, metavar="FILE", help="the retrieved chunks that ids may name"
    )


def _fetching(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("sources", argument_default=SUPPRESS)
    group.add_argument("--offline", action="store_true", help="use only the cache and the repository's files")
    group.add_argument("--no-archive", dest="archive", action="store_false", help="never ask the Wayback Machine")
    group.add_argument(
        "--allow-host",
        dest="allowed_hosts",
        action="extend",
        type=_typed(values.hosts),
        metavar="HOST",
        help="permit one private or loopback host; repeatable",
    )
    group.add_argument(
        "--timeout",
        type=_typed(values.seconds),
        metavar="SECONDS",
        help="for each download (default: 20)",
    )
    _cache_folder(parser)


def _cache_folder(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--cache-dir", type=_path, default=SUPPRESS, metavar="DIR", help="where sources and verdicts are kept"
    )


def _judging(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("judge", argument_default=SUPPRESS)
    group.add_argument("--model", metavar="NAME", help="the local model: base (default), large or a folder")
    group.add_argument(
        "--judge", choices=JUDGES, help="auto (the default) is the LLM if CITEGUARD_JUDGE_* configures one, else local"
    )
    group.add_argument(
        "--judge-token-cap",
        type=_typed(values.count),
        metavar="N",
        help="stop asking the LLM at N tokens; the remaining claims are uncertain",
    )


def _strict(parser: ArgumentParser) -> None:
    parser.add_argument("--strict", action="store_true", default=SUPPRESS, help="fail on warnings too")


def _reporting(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("reports")
    group.add_argument("--format", choices=list(FORMATS), default="text", help="for standard output (default: text)")
    group.add_argument(
        "--report",
        action="append",
        default=[],
        type=_typed(_report_file),
        metavar="NAME=FILE",
        help="also write that format to a file; repeatable",
    )


def _listing(parser: ArgumentParser) -> None:
    parser.add_argument("--format", choices=["text", "json"], default="text")


def _rows(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file",
        metavar="FILE",
        help='JSON Lines of "id", "claim", and "source" or "text"; - is standard input',
    )


def _target(parser: ArgumentParser) -> None:
    parser.add_argument("target", metavar="TARGET", help="a URL, DOI, arXiv id or file")


def _cache_action(parser: ArgumentParser) -> None:
    parser.add_argument("action", nargs="?", choices=["info", "clear"], default="info")


def _scaling(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("large repositories", argument_default=SUPPRESS)
    group.add_argument("--shard", type=_typed(values.shard), metavar="I/N", help="check the I-th of N parts, from 1")
    group.add_argument(
        "--time-budget", type=_typed(values.seconds), metavar="SECONDS", help="then report the rest as not checked"
    )


def _parts(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a report written with --format json")


def _origin(parser: ArgumentParser) -> None:
    parser.add_argument("--repo", metavar="URL", help="citeguard-ci's git address (default: where pip got it from)")
    parser.add_argument("--rev", metavar="COMMIT", help="the commit or tag to pin")


def _models(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--model",
        dest="models",
        action="append",
        metavar="NAME",
        help="base (default), large, multilingual or a folder; repeatable",
    )


def _listening(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="anything but loopback needs CITEGUARD_SERVER_TOKEN")
    parser.add_argument("--port", type=int, default=8000, help="0 picks a free one (default: 8000)")


def _topic(parser: ArgumentParser) -> None:
    parser.add_argument("topic", metavar="TOPIC")
    parser.add_argument(
        "--revise",
        type=int,
        choices=range(11),
        default=0,
        metavar="N",
        help="send findings back up to N times (at most 10)",
    )
    parser.add_argument("--context", type=_path, default=SUPPRESS, metavar="FILE", help="chunks to write from")


_COMMANDS: dict[str, tuple[str, *tuple[Callable[[ArgumentParser], None], ...]]] = {
    "check": (
        "Judge citations against their sources.",
        _paths,
        _changes,
        _reading,
        _fetching,
        _judging,
        _scaling,
        _strict,
        _reporting,
    ),
    "extract": (
        "List every reference with its claim and role. No network, no model.",
        _paths,
        _reading,
        _listing,
    ),
    "links": ("Check that every link is alive, pointers too. No judge.", _paths, _fetching, _strict, _reporting),
    "source": ("Print the text that a judge would be given.", _target, _fetching),
    "cache": ("Inspect or clear the cache of sources and verdicts.", _cache_action, _cache_folder),
    "merge": ("Join the JSON reports of a run's shards.", _parts, _strict, _reporting),
    "init": ("Add the hook, a workflow and a configuration to this repository.", _origin),
    "setup": ("Download the model ahead of time.", _models),
    "mcp": ("Serve the checks to an agent over MCP, on standard input and output.", _fetching, _judging, _strict),
    "serve": ("Serve the checks over HTTP: an API, MCP and a page.", _listening, _fetching, _judging, _strict),
    "draft": ("Have the configured LLM write a cited paragraph, and check it.", _topic, _fetching, _judging, _strict),
    "verify": ("Judge claim/source pairs given as JSON Lines.", _rows, _fetching, _judging, _strict),
}
