"""`ssi tasks`, as an engine runs it: on files, or for a project."""

from dataclasses import replace
from pathlib import Path

from ssi.chains.search import Lexicons
from ssi.corpus.documents import Corpus
from ssi.corpus.panel import Panel
from ssi.engine.dealing import Deal
from ssi.engine.engine import Engine
from ssi.engine.further import further_tasks
from ssi.engine.guidance import Guidance
from ssi.engine.model_annotators import ask_models, is_unfinished
from ssi.engine.tasks import check_language, make_tasks
from ssi.formats.read.reading import read
from ssi.formats.write.tasks import Batch, is_list
from ssi.support.errors import InputError
from ssi.support.progress import Silent
from ssi.targets.judgements import is_model
from ssi.work.logs import LogFile
from ssi.work.tasks import POOLED


def new_tasks(
    engine: Engine[Lexicons],
    new: Corpus | None,
    so_far: Panel | None,
    asked: Deal,
    folder: Path,
    guidelines: str = "",
    request: str = "",
) -> Batch:
    """Deal a corpus into a new folder. In a project, `so_far` has what was dealt before."""
    panel = None
    if new:
        inventory = so_far.inventory if so_far else engine.for_corpus(new).inventory(new)
        panel = Panel.of(new, inventory)
        if not engine.settings.language:
            check_language(panel)
    return make_tasks(panel, so_far, asked, folder, engine.progress, guidelines, request)


def more_tasks(
    engine: Engine[Lexicons],
    panel: Panel,
    guidance: Guidance,
    asked: Deal,
    output: Path | None,
    guidelines: str = "",
    request: str = "",
) -> Batch:
    """Ask about a panel's items again, as `--more` and `--items` do."""
    if output and output.suffix.lower() in (".xlsx", ".tsv", ".json", ".jsonl", ".txt"):
        raise InputError(f"{output}: name a folder for tasks, or a .csv file to list the items")
    if output and not (asked.annotators or is_list(output)):
        raise InputError(
            "name the annotators with --annotators, or list the items with -o more.csv"
        )
    found = engine.settled_prospects(panel, guidance)
    return further_tasks(panel, found, asked, output, engine.progress, guidelines, request)


def tasks_on_files(
    engine: Engine[Lexicons],
    corpus: Corpus,
    guidance: Guidance,
    asked: Deal,
    output: Path | None,
    request: str,
) -> Batch:
    """`ssi tasks` outside a project. Only further tasks can be chosen without being written."""
    if asked.overlap == POOLED:
        raise InputError("--overlap auto needs a project, which `ssi init` makes")
    if output and is_unfinished(output, request):
        batch = Batch(output, engine.inventory(corpus))
    elif asked.is_further:
        engine = engine.for_corpus(corpus)
        batch = more_tasks(engine, engine.panel(corpus), guidance, asked, output, "", request)
        if not output or is_list(output) or not any(map(is_model, batch.hands)):
            return batch
    elif output:
        batch = new_tasks(engine, corpus, None, asked, output, "", request)
    else:
        raise InputError("name a new folder for the tasks")
    if any(map(is_model, asked.annotators)):
        ask_models_in(engine, batch.folder, request, asked.model_limit)
    return batch


def ask_models_in(
    engine: Engine[Lexicons], folder: Path, request: str, limit: int, guidelines: str = ""
) -> None:
    """Have the language models answer a batch that is in no project. Their log lies in it."""
    quiet = replace(engine, progress=Silent())
    quiet.guided(panel := quiet.panel(read(folder, labels=engine.settings.labels)), Guidance())
    log = LogFile.opened(folder / "models.jsonl")
    ask_models(panel, request, log, guidelines, limit, engine.settings, engine.progress)
