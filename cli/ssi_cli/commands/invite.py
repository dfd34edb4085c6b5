import click

from ssi.project.folder import Folder
from ssi.review.rights import Person
from ssi.support.errors import InputError
from ssi.support.wording import counted
from ssi.work.events import ROLES
from ssi_cli.terminal import Notices, show_table
from ssi_web import listen


@click.command()
@click.argument("name", required=False)
@click.option("--role", type=click.Choice(ROLES), help="What the link lets its holder do.")
@click.option("--revoke", is_flag=True, help="End this person's links at once.")
@click.option("--url", help="The address of a TLS proxy, for this link and all later ones.")
def invite(name: str | None, role: str | None, revoke: bool, url: str | None) -> None:
    """Print a person's link to the project's pages, which `ssi serve` serves.

    With no NAME, it lists who has one.

    \b
    Example:
      ssi invite ann --role annotator
    """
    if not (folder := Folder.around()):
        raise InputError("this folder is in no project; `ssi init` makes one")
    if (name and not (role or revoke)) or ((role or revoke) and not name):
        raise click.UsageError("Give a NAME, with --role or --revoke.")
    with folder.changing_people() as people:
        if url is not None:
            people.use_url(url)
        ended = people.revoke(name, role) if name else 0
        if name and revoke and not ended:
            raise InputError(f"{name} has no such link; `ssi invite` lists who has one")
        if not people.port:
            with listen(0) as free:
                people.port = free.getsockname()[1]
        link = people.invite(Person(name, role)) if name and role and not revoke else ""
    if link:
        click.echo(link)
        earlier = " Their earlier link has ended." * bool(ended)
        Notices().note(f"Send it to {name} alone. It works while `ssi serve` runs here.{earlier}")
    elif name:
        Notices().note(f"Ended {counted(ended, 'link')}. What {name} has done stays.")
    else:
        show_table(["Name", "Role"], sorted(people.invited.values()))
