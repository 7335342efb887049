"""`cache`: inspect or clear what earlier runs stored."""

from argparse import Namespace
from contextlib import closing

from citeguard_ci.cache import FORMAT_VERSION, MAX_BYTES, Cache, remove_cache
from citeguard_ci.cli.arguments import flag_settings
from citeguard_ci.errors import CiteguardError
from citeguard_ci.settings.loading import load_settings


def run(arguments: Namespace) -> int:
    settings = load_settings(flag_settings(arguments))
    folder = settings.cache_folder()
    if arguments.action == "clear":
        try:
            remove_cache(folder)
        except OSError as error:
            raise CiteguardError(f"Cannot clear the cache in {folder}: {error.strerror}.") from None
        print(f"Cleared the sources and verdicts in {folder}. Models were kept.")
        return 0
    with closing(Cache(folder)) as cache:
        counts = cache.counts()
    if cache.problem:
        raise CiteguardError(cache.problem)
    print(f"file:     {cache.path} (format {FORMAT_VERSION})")
    print(f"size:     {cache.path.stat().st_size / 1e6:.1f} of {MAX_BYTES // 10**6} MB")
    for layer in ("replies", "texts", "verdicts"):
        print(f"{layer + ':':9} {counts.get(layer, 0)}")
    print(f"models:   {settings.model_folder()}")
    return 0
