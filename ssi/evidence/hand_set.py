"""The numbers of `combined` that are set by hand, each with its reason. `weights.tsv` has the rest."""

# The consensus

ROUNDS = 12
"""Of expectation maximisation. More would let a small panel's skills drift to the extremes."""
USUAL_SKILL = 0.6
"""The share of items whose sense an annotator knows, until the panel shows another."""
PRIOR_ANSWERS = 10
"""An annotator starts as if so many answers had shown the panel's skill, and no habit."""
SUREST = 0.99
"""Nobody is taken to be surer, or more skilled, than this, so that no one vote is infinite."""
USUAL_LEAN, LEAN_SPREAD = 0.7, 0.5
"""Guesses follow a sense's share of its word to about this power, give or take the second."""
USUAL_CONFIDENCE = 0.8
"""What annotators say of themselves as a rule, until their own answers show another habit."""
LEXICON_USES, UNSEEN_USES = 2, 0.01
"""The lexicon's counts are worth so many uses in the corpus, and any sense has the second."""
LAST_HABIT = 3
"""Senses from this place on in a word's list share one habit, since each alone is too rare."""
COPYING_PASSES, COPIERS_FADE = 3, 3
"""Copiers make others look like copiers, so each pass weighs a pair by its own work to this power."""
LEAST_COPIED = 0.05
"""Smaller shares change few decisions, and a large crowd has so many that they would cost memory."""
MOST_PAIRS = 1_000_000
"""Of answers to one item, that are compared to find copiers. More would cost time, and find no more."""

# Chains

REACH = 3
"""Sentences on either side. Each further one costs as many queries, and says less."""
LIKELY = 0.1
"""A context sense with a smaller share of its word is not worth its queries."""
HALF_WEIGHT_AT = 6
"""Words apart, within a sentence, at which a chain counts for half."""
GUESSED_LINK = 0.25
"""The worth of a chain with a gloss link, whose sense was guessed where other links were checked."""
LEAST_SUPPORT = 0.001
"""Support well under this is as good as no chain."""
CHAINS_BY_CHANCE = 0.6
"""About the most that a wrong sense gets, and so the most for one with no place in the graph."""

# The sentence model

WORDS_AROUND, EXAMPLES = 80, 3
"""Of a sentence on either side of the word, and of an entry, so that both fit the model."""
BARE_WORD = 0.5
"""So much of the bare word's cosine is taken off, as an entry that repeats it is like any use."""
FEWEST_USES = 8
"""Of a word, under which its other uses are too few to regress on."""
MOST_USES, MOST_USES_IN_ALL = range(500, 49, -50), 10_000
"""Of one word, the first that leaves room for every word. They bound the model's time."""
DEFINITION_USES = 20
"""A definition counts for half once its word has so many uses, which then say more than it."""

# The votes

HALF_A_VOTE = 0.5
"""It is added to each count of votes, so that a count of none has a logarithm."""
AMPLE_SUPPORT = 10
"""Past these log-odds, skill adds by its logarithm. In a crowd of 25 it would outgrow the count."""
SKILL_WEIGHT = 0.4
"""A fit gives 0.6. Then discounting a lazy vote takes more than the vote gave, in a small crowd."""
COMMONNESS_WEIGHT = 0.1
"""Crowds differ even in its sign, so a fit leaves it near 0, where it breaks no tie."""
STATED_CONFIDENCE = 0.5
"""Annotators overstate their confidence, so its log-odds count for half."""
EXPERT = 1
"""The text counts for less in the disputes of a panel whose skill, in log-odds, is over 1 + this."""

# Leaving the default

DISPUTES, AGREED, RIVALS = 800, 400, 3
"""The size of the sample, and the senses of an agreed item. More would hardly change the fit."""
MOST_RATED = 100
"""In a crowd, only so many of the busiest get a weight of their own. The rest have too few items."""
ANNOTATOR_SPREAD, FREQUENCY_SPREAD, SCALE_SPREAD = 1.2, 0.4, 0.3
"""How far an annotator's weight, frequency's and a scale are off, on a panel where they are."""
WIDE_SPREAD = 1
"""The same for a text that knows nothing of the corpus, and for what a vote is worth in a new crowd."""
SELDOM = 0.1
"""The odds that a panel is such a one, so that it takes strong evidence to leave the default."""
GOOD_ENOUGH = 0.7
"""Evidence that holds in full on disputes may foretell agreed answers only this well."""
LEAST_FOR_DEFINITIONS = 0.75
"""Agreed answers are a poor test of them, so in a decision they keep this much whatever it shows."""
USUAL_BIAS, BIAS_PRIOR = 0.15, 400
"""The text favours common senses by about this share of its spread; and what that guess is worth."""
OUTVOTED = 2
"""In log-odds: a sense so far behind in the votes is wrong, and shows that bias alone."""
BEST_USUAL = 0.85
"""`--trust` is set against the panel's mean accuracy, or this if less, as estimates can run high."""
LEAST_CONFIRMED = 0.2
"""A reviewer who confirms a smaller share of SSI's choices has recorded only corrections."""
USUAL_JUDGE, BEST_JUDGE, JUDGE_SPREADS = 1.5, 3.0, (1.5, 0.6)
"""A language model's weight before it is rated, its most, and how far the two tests may move it."""
UNFORESEEN = 0.05
"""The least chance that a judge is right in a sense that is not shown. It may know what SSI does not."""

# Ratings, which decide no sense

RIGHT_IF_AGREED, RIGHT_IN_DISPUTE = 0.9, 0.4
"""The shares of such answers that are taken to be right, where the sample has none to go by."""
SHARE_PER_LOG_ODDS = 0.2
"""A unit of log-odds moves the chance of winning a dispute by about this much."""
UNSEEN_ERRORS = 0.035
"""How far an accuracy may be off on any number of items: nothing shows when all err together."""
MOST_ALLOWED = 1 / 3
"""Of the usual accuracy, for doubtful items' being hard. More would hide one who got only those."""
GAP_WORTH_KNOWING = 0.05
"""Between two annotators' accuracies. A smaller one would change few decisions."""
CARELESS_UNDER = 0.8
"""Nobody is called careless who may be this accurate, however good the others are."""
GUESSING = 0.4
"""One who has this share of the panel's skill, or less, gets no benefit of the doubt."""
LAZY_SHARE, UNLAZY_SHARE, ENOUGH_ANSWERS = 0.97, 0.9, 30
"""To give the first sense so often is lazy, if a colleague does not, and both have so many answers."""

# Asking for more answers

ANSWERS_AHEAD, SENSES_AHEAD = 4, 4
"""So many further answers are foreseen, among so many senses. More would hardly change the order."""
USUALLY_RIGHT, USUALLY_RIGHT_REVIEWS = 0.95, 5
"""How often a whole crowd's sense is taken to be right, and how many reviews that guess is worth."""
LEAST_WORTH = 0.005
"""In errors mended. An answer that is worth less is not asked for, as 200 of them would mend one."""
DOUBTFUL = 0.2
"""An item that is this likely to be wrong is worth a reviewer's time, even if it is not in dispute."""
ENOUGH_REVIEWS = 50
"""Of random items. Fewer do not show how many errors a crowd shares."""

# What is read, and what is said

WORTH_READING = {True: 0.05, False: 0.2}
"""The chance at which a sense that nobody chose is read in full, by whether the item is disputed."""
CONTENDER = 0.2
"""A sense that nobody chose is shown beside a dispute if it has this chance."""
TOO_CLOSE = 1.5
"""Odds of the best sense against the next, under which either may well be right."""
TELLING_LEAD, DIRECT_LEAD = 1, 0.4
"""In log-odds, the lead from chains at which they are reasons, and at which a direct one is."""
FURTHER = 0.2
"""A chain out of the sentence explains less than one within it, so it ranks as this much weaker."""
TELLING_SUPPORT, TIMES_THE_RIVALS = 0.00005, 1.5
"""A chain is shown only with more support than unrelated senses have, and than its rivals have."""
SPECIFIC = 0.004
"""A lighter chain goes through a hub, such as `person`, that links anything to anything."""
GOVERNED = 7
"""A verb says nothing of a word that is more words away than this."""
