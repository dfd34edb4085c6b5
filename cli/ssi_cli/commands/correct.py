import click

from ssi_cli.session import open_project
from ssi_cli.terminal import Notices


@click.command()
@click.argument("item")
@click.argument("text")
def correct(item: str, text: str) -> None:
    """Correct the sentence that an item is in, for all of a project's files.

    The correction goes into the project's log. Editing the sentence in any one workbook does the same.

    \b
    Example:
      ssi correct story.s1.t2 "We sat on the bank of the river."
    """
    with open_project() as project:
        project.correct(item, text)
    Notices().note("Corrected. Any review of that sentence is open again.")
