"""How many errors one more answer to an item is expected to mend.

More answers bring an item to the sense that the whole crowd would choose, which `lookahead.py`
foretells. That mends an error only if the crowd is right, and only reviews show how often it is.
"""

import numpy as np

from ssi.evidence.cases import Cases
from ssi.evidence.hand_set import (
    PRIOR_ANSWERS,
    SENSES_AHEAD,
    USUALLY_RIGHT,
    USUALLY_RIGHT_REVIEWS,
)
from ssi.evidence.options import Array, Mask
from ssi.methods.combined.lookahead import Lookahead


def worths(cases: Cases, log_odds: Array, known: Mask, right: Mask) -> Array:
    """A row for each item, with a figure for each of its next few answers.

    `known` has the rows of the items that have been reviewed, and `right` those of their senses.
    """
    b, chances = cases.ballots, _of_the_crowd(cases, log_odds)
    guesses = cases.of_ballots(b.chances(cases.consensus.lean * cases.commonness))
    votes = cases.of_ballots(b.by_row(b.said / b.by_answer(b.said)[b.answer]))
    answers = cases.sums(votes).round()
    # The consensus has its skill from the items with several answers, which are the hard ones.
    agreeing, by_luck = (
        cases.sums(chances * each).mean() for each in (cases.shares(votes), guesses)
    )
    skill = float(np.clip((agreeing - by_luck) / max(1e-6, 1 - by_luck), 0.05, 0.95))
    # Within an item: the chosen senses as SSI ranks them, and then the others.
    order = np.lexsort(
        (-np.where(cases.is_chosen, log_odds, chances), ~cases.is_chosen, cases.choice)
    )
    rank = np.arange(len(order)) - cases.starts[cases.choice]

    def likeliest(values: Array) -> Array:
        table, kept = np.zeros((len(answers), SENSES_AHEAD)), rank < SENSES_AHEAD
        table[cases.choice[kept], rank[kept]] = values[order][kept]
        return table

    gains = Lookahead(likeliest(chances), likeliest(votes), likeliest(guesses), skill).gains()
    if (answers > 1).sum() >= PRIOR_ANSWERS:  # until then, an error may as well be a slip
        gains *= _share_mended(cases, chances, answers, known, right)[:, None]
    return gains.round(6)


def _of_the_crowd(cases: Cases, log_odds: Array) -> Array:
    """By row: the chance that this is the crowd's sense.

    It is halfway between SSI's log-odds and the consensus's. A sense gains if answers that name it
    are confirmed more often than usual in its word's other uses.
    """
    b, votes = cases.ballots, cases.in_ballots(cases.votes)
    by_votes = b.chances(cases.commonness + cases.consensus.support(b, cases.commonness).as_rated)
    others = b.sums(votes)[b.choice] - 1
    tried, confirmed = votes * (others > 0), votes * (votes - 1).clip(0) / others.clip(1)
    usual = (confirmed.sum() + 1) / (tried.sum() + 2)
    tried, confirmed = (np.bincount(b.sense, each)[b.sense] - each for each in (tried, confirmed))
    share = (confirmed + PRIOR_ANSWERS * usual) / (tried + PRIOR_ANSWERS)
    lead = np.log(share / (1 - share) * (1 - usual) / usual) * (votes > 0)
    halfway = (log_odds + np.log(cases.of_ballots(by_votes) + 1e-7)) / 2
    return cases.chances(halfway + cases.of_ballots(lead))


def _share_mended(cases: Cases, chances: Array, answers: Array, known: Mask, right: Mask) -> Array:
    """By item: the errors that are mended, less those that are made, by each move to the crowd's sense.

    Let the crowd be right with probability ρ. Then that share is 2ρ − 1 on an item at random. But the
    crowd's errors are mostly on doubtful items, and all the more on those that many answers have left
    in doubt. So an item with n answers gets (2ρ − 1)ⁿ⁺¹, as a mean over ρ given the reviews.
    """
    rho = np.linspace(0.51, 0.99, 25)[:, None]
    is_best = cases.is_chosen & (chances == cases.most(chances * cases.is_chosen))
    sure = cases.most(chances * is_best)[cases.starts][known[cases.starts]]
    was_right = cases.any(is_best & right)[cases.starts][known[cases.starts]]
    expected = rho * sure + (1 - rho) * (1 - sure) / 2
    belief = np.log(np.where(was_right, expected, 1 - expected)).sum(axis=1, keepdims=True)
    belief += USUALLY_RIGHT_REVIEWS * (
        USUALLY_RIGHT * np.log(rho) + (1 - USUALLY_RIGHT) * np.log1p(-rho)
    )
    belief = np.exp(belief - belief.max())
    return np.asarray((belief * (2 * rho - 1) ** (answers + 1)).sum(axis=0) / belief.sum())
