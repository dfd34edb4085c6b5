// One item: its passage, what has been decided and noted, and a card for each candidate.

import { figure, legend } from "./graphs.js";
import { PARTS_OF_SPEECH, counted, el, percent, spaced } from "./page.js";

export const EVIDENCE = {
  votes: ["Votes", "How many annotators chose it, and how well they are rated."],
  chains: ["Chains in the sentence", "Paths through the lexicon and collocations to the senses of the other annotated words here."],
  "untagged-words": ["Chains to untagged words", "The same, to the words here that nobody annotated."],
  "nearby-sentences": ["Chains to nearby sentences", "The same, to the sentences before and after."],
  "gloss-similarity": ["Gloss fits the sentence", "How like the sentence its definition and examples are, by a sentence model."],
  precedents: ["Other uses of the word", "How common the sense is in this corpus, and whether the uses most like this one have it."],
  discourse: ["Same word elsewhere", "Whether the word has this sense elsewhere in the document."],
  frequency: ["Frequency", "How common the sense is in general, set against how much the annotators lean on common senses."],
  dictionary: ["In the word’s entry", "Whether the lexicon lists it for this word at all."],
  judge: ["Language model", "What the language model chose, if one was asked."],
};

const CLEAR = 0.25; // in log-odds

export const marked = ([before, word, after]) => [before, el("mark", {}, word), after];
const tail = (text, most = 140) => (text.length > most ? `…${text.slice(text.indexOf(" ", text.length - most))}` : text);
const head = (text, most = 100) => (text.length > most ? `${text.slice(0, text.lastIndexOf(" ", most))} …` : text);
const badge = (kind, text) => el("span", { className: `badge ${kind}` }, text);
const aside = (...parts) => el("p", { className: "aside" }, ...parts);

export const passage = (item) => [
  el("div", { className: "about" },
    el("h2", {}, spaced(item.lemma)), el("i", {}, PARTS_OF_SPEECH[item.pos]), el("span", { id: "item-id", hidden: Boolean(item.own) }, item.id),
    item.status === "agreed" && badge("", "the annotators agree"),
    item.status === "second opinion" && badge("", "a second opinion"),
    item.reopened && badge("flag", `open again: ${item.reopened}`),
    item.too_close && badge("flag", "too close to call")),
  el("p", { className: "passage", tabIndex: 0, dir: "auto" }, tail(item.before), " ", el("span", {}, marked(item.sentence)), " ", head(item.after)),
];

export function details(item, { anonymous, probabilities }) {
  const chances = chancesOf(item, probabilities);
  const cards = item.candidates.map((candidate, place) => card(item, candidate, place, anonymous, chances.get(candidate.key)));
  return [
    el("ul", { className: "record" }, item.own?.length > 0 && el("li", {}, "Your answer: ", el("b", {}, item.own.join(", "))), item.decisions.map(decision),
      item.overruled && el("li", {}, `The lead’s ruling stands, although ${item.overruled}.`),
      (item.corrections ?? []).map((each) => correction(each, anonymous)), item.notes.map(({ who, note }) => el("li", {}, el("b", {}, who), ` noted: ${note}`))),
    item.suggestion && el("p", { id: "advice" }, advice(item, probabilities)),
    cards.length ? el("div", { className: item.suggestion ? "cards" : "cards plain" }, cards) : el("p", { className: "empty" }, "The lexicon does not have this word."),
  ].filter(Boolean);
}

function correction({ who, from, to }, anonymous) {
  const word = ([lemma, pos]) => `the ${PARTS_OF_SPEECH[pos] ?? "word"} “${spaced(lemma)}”`;
  return el("li", {}, el("b", {}, anonymous ? "An annotator" : who), ` changed the word from ${word(from)} to ${word(to)}.`);
}

function decision({ status, who, role, when, senses, text }) {
  const time = when && ` on ${new Date(when).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}`;
  return el("li", {}, el("b", {}, senses.join(", ") || "No sense fits"), `: ${status} by ${who}${role === "lead" ? ", the lead," : ""}${time}`, text && [", when the sentence read ", el("q", {}, text)]);
}

// A score is the chance itself. In a result of 0.3.0 or earlier, it must be scaled to the confidence.
function chancesOf({ candidates, suggestion = [], confidence }, probabilities) {
  const suggested = candidates.filter(({ key }) => suggestion.includes(key));
  const own = probabilities && suggested.reduce((sum, { score }) => sum + score, 0);
  if (!own) return new Map(suggested.slice(0, confidence === null ? 0 : 1).map(({ key }) => [key, confidence]));
  let left = 1;
  return new Map([...new Set([...suggested, ...candidates])].filter(({ score }) => score).map(({ key, score, outsider }) => {
    const chance = Math.min(left, outsider ? score : (score * confidence) / own);
    left -= chance;
    return [key, chance];
  }));
}

function advice({ status, suggestion, reason, candidates, decided_by: by, judgement, flag }, probabilities) {
  const nameOf = (key) => candidates.find((each) => each.key === key)?.name ?? key;
  const judged = judgement && [`Model-labelled: ${judgement.model} chose ${nameOf(judgement.sense)}, saying `, el("q", {}, judgement.reason)];
  const flagged = flag && status !== "audited" && [`${status === "agreed" ? "It is in the queue because the" : "The"} evidence favours `, el("b", {}, nameOf(flag)), ", which nobody chose. "];
  if (!suggestion.length) return [`No suggestion: ${reason}. `, flagged, judged];
  // Its words are for when no chain is telling enough to draw.
  const drawn = candidates.some(({ graph, has_reasons }) => has_reasons && graph.chains.length) && EVIDENCE[by?.kind]?.[0].startsWith("Chains");
  const why = drawn ? EVIDENCE[by.kind][0].toLowerCase() : by?.words;
  return [{ audited: "The corpus has ", agreed: "The annotators chose " }[status] ?? "SSI suggests ", el("b", {}, suggestion.map(nameOf).join(", ")), ". ",
    why && `${status === "audited" ? "For its rival" : "What decided"}: ${why}. `, flagged,
    !probabilities && "Under this method a percentage is a share of the scores, and no probability. ", judged];
}

function card(item, candidate, place, anonymous, chance) {
  const { key, name, gloss, examples, synonyms, annotators, rationales, precedents = [], graph } = candidate;
  const suggested = item.suggestion?.includes(key);
  const votes = annotators.length ? `${annotators.length} of ${counted(item.answered, "annotator")}` : "Chosen by nobody";
  const named = annotators.flatMap((who) => (anonymous && who.endsWith("(model-labelled)") ? "a model (model-labelled)" : anonymous || who === "an annotator" ? [] : who));
  const figures = [suggested && (item.status === "audited" ? "the corpus’s tag" : "suggested"), chance >= 0 && percent(chance)];
  const drawing = graph?.chains.length > 0 && chains(graph, candidate.synset);
  const title = el("button", { title: `Decide for ${key}`, value: key }, place < 9 && el("kbd", {}, place + 1), " ", name);
  return el("article", { className: `card ${suggested ? "suggested" : ""}` },
    el("div", { className: "head" }, title,
      figures.some(Boolean) && badge(suggested ? "" : "plain", figures.filter(Boolean).join(" · ")),
      key === item.flag && badge("flag", "⚑ favoured by the evidence"),
      badge("decided mark", "marked"),
      item.decided.includes(key) && badge("decided", "✓ decided")),
    el("div", {},
      el("p", { dir: "auto" }, gloss || (candidate.number ? "" : "Not in the lexicon.")),
      aside(el("i", {}, examples.slice(0, 2).map((example) => `“${example}” `))),
      synonyms.length > 1 && aside(spaced(synonyms.join(", ")))),
    el("div", {},
      el("p", { className: "votes" }, el("b", {}, item.answered > 0 && votes), named.length > 0 && `: ${named.join(", ")}`),
      rationales.map(({ who, why }) => aside(!anonymous && `${who}: `, el("q", {}, why))),
      graph && strengths(item, candidate)),
    (candidate.has_reasons && drawing) || el("div", {}),
    el("div", {}, graph && el("details", {}, el("summary", {}, "All the evidence"),
      el("div", { className: "evidence" }, bars(item, candidate)),
      !candidate.has_reasons && drawing,
      precedents.map((sentence) => aside("Settled so in: ", marked([tail(sentence[0], 60), sentence[1], head(sentence[2], 60)]))),
      graph.total > graph.chains.length && aside(`${counted(graph.total, "chain")} reach its context, of which ${graph.chains.length} are drawn.`))));
}

// The one or two kinds of evidence in which it clearly leads every other candidate.
function strengths({ candidates }, own) {
  const rivals = candidates.filter((each) => each !== own && each.evidence);
  const lead = (kind) => own.evidence[kind] - Math.max(...rivals.map(({ evidence }) => evidence[kind] ?? 0));
  const kinds = Object.keys(own.evidence).filter((kind) => rivals.length && lead(kind) >= CLEAR).sort((a, b) => lead(b) - lead(a));
  return kinds.length > 0 && el("p", { className: "for" }, "For it: ", kinds.slice(0, 2).map((kind) => (EVIDENCE[kind]?.[0] ?? kind).toLowerCase()).join("; "), ".");
}

function bars(item, { evidence, score }) {
  if (!Object.keys(evidence).length) return score === null ? [] : [`Score ${score.toPrecision(3)}`];
  const telling = (kind) => item.candidates.some((each) => Math.abs(each.evidence?.[kind]) >= 0.05);
  return Object.keys(evidence).filter(telling).flatMap((kind) => {
    const [amount, [label, title] = [kind, ""]] = [evidence[kind], EVIDENCE[kind]];
    const width = Math.min(50, 30 * Math.abs(amount));
    const style = `width: ${width}%; margin-left: ${amount < 0 ? 50 - width : 50}%; background: var(--${amount < 0 ? "bad" : "good"})`;
    const words = Math.abs(amount) < 0.05 ? "even" : `${Math.exp(Math.abs(amount)).toFixed(1)}× ${amount < 0 ? "against" : "for"}`;
    return [el("span", { title }, label), el("div", {}, el("i", { style })), el("b", { title: "Its odds, against the average candidate’s" }, words)];
  });
}

function chains(picture, root) {
  const enlarges = () => el("div", {}, figure(picture, root, 2.2), el("p", { className: "legend" }, legend()));
  return el("div", { className: "drawn" }, figure(picture, root), el("button", { className: "link", enlarges }, "Enlarge"));
}
