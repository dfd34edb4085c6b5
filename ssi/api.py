"""The functions that a program calls. Each takes the graph to work in."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ssi.chains.chain import Chain
from ssi.chains.grammar import Grammar
from ssi.chains.overlay import NoLexicon
from ssi.chains.search import Lexicons
from ssi.corpus.documents import Corpus
from ssi.corpus.result import Result
from ssi.engine.batches import tasks_on_files
from ssi.engine.beside import check_no_log_is_left_out, check_nothing_is_lost
from ssi.engine.dealing import Deal
from ssi.engine.edited import check_unedited
from ssi.engine.engine import Engine, File
from ssi.engine.forecast import Forecast, forecast_of
from ssi.engine.guidance import Guidance, Input
from ssi.evaluation import scoring
from ssi.evaluation.scoring import Tally
from ssi.formats.read.reading import read
from ssi.formats.read.results import as_corpus
from ssi.formats.write.tables import View
from ssi.formats.write.tasks import Batch
from ssi.formats.write.writing import is_folder, publish, write_file
from ssi.lexicon.base import NONE
from ssi.lexicon.senses import Sense
from ssi.methods.settings import Settings
from ssi.support.errors import InputError

_TITLE = "A sense-annotated corpus"


def adjudicate(
    corpus: Corpus | Result,
    graph: Lexicons | None,
    settings: Settings | None = None,
    *,
    decisions: File | Sequence[File] | None = None,
    known: File | None = None,
    learn_from: File | None = None,
    previous: File | Corpus | Result | None = None,
    hold: bool = False,
    final: bool = False,
) -> Result:
    """Settle each dispute in favour of one of its annotators' senses, or leave it undecided.

    The keywords mean what the options of `ssi adjudicate` do.
    """
    return _engine(graph, settings).adjudicate(
        corpus,
        decisions=decisions,
        known=known,
        learn_from=learn_from,
        previous=previous,
        hold=hold,
        final=final,
    )


def read_result(path: str | Path, graph: Lexicons | None) -> Result:
    """A JSON Lines result as it was written, with any reviews in the log beside it."""
    engine = _engine(graph, None)
    panel = engine.panel(read(path, labels=()))
    if not panel.stored.is_whole:
        raise InputError(f"{path}: not a JSON Lines result")
    return engine.adjudicator(panel, Guidance(input=Input.DESCRIBED)).settle_all()


def audit(
    corpus: Corpus, annotator: str, graph: Lexicons, settings: Settings | None = None
) -> Result:
    """Doubt each of one annotator's tags. The result's `ranked()` has the likeliest error first."""
    return _engine(graph, settings).auditing(annotator).adjudicate(corpus)


def disambiguate(text: str | Corpus, graph: Lexicons, settings: Settings | None = None) -> Result:
    """Choose among all the senses of each word of a text, a bag of words, or a corpus's items."""
    return Engine(graph, settings or Settings()).disambiguate(text)


def agreement(
    corpus: Corpus | Result, graph: Lexicons | None, settings: Settings | None = None
) -> dict[str, Any]:
    """How far the annotators agree, and each one's rating: what `ssi agreement --json` prints."""
    from ssi.evaluation.agreement import with_ratings

    engine = _engine(graph, settings)
    panel = engine.panel(as_corpus(corpus) if isinstance(corpus, Result) else corpus)
    return with_ratings(panel, engine.rate(panel))


def tasks(
    corpus: Corpus | Result,
    graph: Lexicons | None,
    settings: Settings | None = None,
    *,
    output: File | None = None,
    decisions: Sequence[File] = (),
    **options: Any,
) -> Batch:
    """What `ssi tasks` does, with its options. The batch's `items` are those to ask about."""
    asked, guidance = Deal(**options), Guidance([Path(file) for file in decisions])
    corpus = as_corpus(corpus) if isinstance(corpus, Result) else corpus
    place, request = Path(output) if output else None, asked.request(corpus.files)
    return tasks_on_files(_engine(graph, settings), corpus, guidance, asked, place, request)


def forecast(result: Result, graph: Lexicons | None) -> Forecast | None:
    """The errors to expect in a result, and how many more answers or reviews would mend."""
    held = {decision.item.id: decision for decision in result}
    engine = _engine(graph, result.settings)
    return forecast_of(result.panel, engine.prospects(result.panel, held, result.measures))


def score(
    gold: str | Path,
    answers: Result | str | Path,
    graph: Lexicons | None,
    settings: Settings | None = None,
) -> Tally:
    """The `precision`, `recall` and `f1` of a result, or of a file of answers, against gold."""
    return scoring.score(*_engine(graph, settings).to_score(gold, answers))


def report(result: Result, title: str = _TITLE) -> str:
    """The page that `ssi report` writes, as HTML."""
    check_no_log_is_left_out(result.panel)
    return _page(result, title)


def write(result: Result, path: str | Path, view: View | None = None) -> Path | None:
    """In the format that the name asks for. A name with no ending is a folder for publication.

    If what was there is kept under another name, that name is logged as a warning, and returned.
    """
    if is_folder(path := Path(path)):
        check_nothing_is_lost(result.panel)
        aside = publish(result, path, {"report.html": _page(result, _TITLE)})
    else:
        check_unedited(path)
        aside = write_file(result, path, view or View())
    if aside:
        logging.getLogger("ssi").warning(aside.notice(path))
    return aside.path if aside else None


def find_senses(word: str, graph: Lexicons, pos: str = "") -> list[Sense]:
    """The senses of a word, which may be inflected. `pos` is `n`, `v`, `a` or `r`."""
    return Engine(graph).find_senses(word, pos)


def find_chains(a: str, b: str, graph: Lexicons, grammar: Grammar | None = None) -> list[Chain]:
    """Every chain between two senses, shortest first. By default under the 2008 grammar."""
    return Engine(graph).find_chains(a, b, grammar)


def _page(result: Result, title: str) -> str:
    from ssi.evaluation.project_report import project_report  # its plots are slow to import

    return project_report(result, title)


def _engine(graph: Lexicons | None, settings: Settings | None) -> Engine[Lexicons]:
    engine = Engine(graph or NoLexicon(), settings or Settings())
    return engine if graph else engine.using(lexicon=engine.settings.lexicon or NONE)
