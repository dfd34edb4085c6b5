"""The entry point, where errors become one message and an exit code."""

import gc
import io
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module

import click

from ssi_cli.memory import start_reading

STAGES = {
    "Run a project": {
        "init": "Make a folder a project, in which commands need no files or options.",
        "status": "Say where a project stands, and which command comes next.",
        "correct": "Correct a sentence, for all of a project's files.",
    },
    "Collect answers": {
        "tasks": "Deal a corpus out to annotators.",
        "invite": "Give an annotator, a reviewer or a lead their link to a project.",
        "check": "Say what is understood of some files.",
        "agreement": "Measure how far the annotators agree.",
    },
    "Settle and review": {
        "adjudicate": "Settle the disputes between annotators.",
        "review": "Review the disputes, or a random sample, in a browser.",
        "diff": "Say what changed between two results, and why.",
    },
    "Publish": {
        "audit": "Rank a finished corpus's tags by how likely each is wrong.",
        "convert": "Carry answers and decisions to another lexicon.",
        "report": "Write a page of a project's figures, for a paper or a funder.",
    },
    "Measure against gold": {
        "score": "Give the precision, recall and F1 of answers against gold.",
        "evaluate": "Compare methods on your own data.",
        "simulate": "Make two annotators who disagree, from a gold corpus.",
    },
    "Explore senses": {
        "disambiguate": "Choose a sense for each word, with no annotators.",
        "serve": "Serve a project's team, and a page that disambiguates any text.",
        "senses": "List a word's senses, with their keys and glosses.",
        "chains": "List every chain between two senses.",
        "query": "Run a Cypher query.",
    },
    "Manage the graph": {
        "load": "Put WordNet, other wordnets and collocations into Neo4j.",
        "unload": "Remove lexicons from Neo4j.",
        "collocations": "Map, list and remove collocations.",
        "db": "Start, stop or find the local Neo4j.",
    },
}
COMMANDS = [name for commands in STAGES.values() for name in commands]


class Commands(click.Group):
    """Imports only the command that is run: together they would take seconds."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"ssi_cli.commands.{cmd_name}"), cmd_name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, COMMANDS))
        for stage, commands in STAGES.items():
            with formatter.section(stage):
                formatter.write_dl([(name.ljust(width), does) for name, does in commands.items()])


@click.group(
    cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(package_name="ssi")
def ssi() -> None:
    """Settle disagreements between word-sense annotators, and see why.

    \b
    Example:
      ssi adjudicate examples/annotations.csv
    """


def run(arguments: Sequence[str]) -> int:
    """The exit code: 2 for bad input, 1 for any other failure."""
    try:
        return ssi.main(arguments, prog_name="ssi", standalone_mode=False) or 0
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except click.Abort:
        click.echo("Interrupted.", err=True)
        return 130
    except Exception as error:
        from ssi_cli.terminal import report

        return report(error)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a Windows code page has no ✓, and few alphabets
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # as Ctrl-C: drafts are cleared away
    start_reading()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads would spin on our cores
    if code := run(sys.argv[1:]):
        # Without waiting for worker threads: Neo4j ends their queries when the connections close.
        os._exit(code)
    gc.freeze()  # spares a last collection, which takes seconds after a large corpus
