// One item: its passage, and a card for each candidate.

import { drawTree } from "./graphs.js";
import { PARTS_OF_SPEECH, counted, el, percent } from "./page.js";

const EVIDENCE = {
  votes: "Votes",
  chains: "Chains in the sentence",
  "untagged-words": "Chains to untagged words",
  "nearby-sentences": "Chains to nearby sentences",
  "gloss-similarity": "Gloss fits the sentence",
  discourse: "Same word elsewhere",
  frequency: "Frequency",
  dictionary: "In the word’s entry",
};
let graphs = [];

// With the suggestion hidden, the order of the cards must not give it away.
export const inOrder = (item, view) =>
  view.blind ? item.candidates.toSorted((a, b) => a.number - b.number || a.key.localeCompare(b.key)) : item.candidates;

export function showItem(container, item, view, actions) {
  graphs.forEach((graph) => graph.destroy());
  const [before, word, after] = item.sentence;
  const cards = inOrder(item, view).map((candidate, place) => card(item, candidate, place, view, actions));
  container.replaceChildren(
    el("div", { className: "about" },
      el("h2", {}, item.lemma.replaceAll("_", " ")), el("i", {}, PARTS_OF_SPEECH[item.pos]),
      el("span", { id: "item-id" }, item.id), standing(item, view)),
    el("p", { className: "passage" },
      tail(item.before), " ", el("span", {}, before, el("mark", {}, word), after), " ", head(item.after)),
    cards.length ? el("div", { className: "cards" }, cards) : el("p", { className: "empty" }, "WordNet does not have this word."),
  );
  graphs = [...container.querySelectorAll(".tree")].map((tree) => drawTree(tree, tree.chains));
}

const tail = (text) => (text.length > 140 ? `…${text.slice(text.indexOf(" ", text.length - 140))}` : text);
const head = (text) => (text.length > 100 ? `${text.slice(0, text.lastIndexOf(" ", 100))} …` : text);
const badge = (kind, text) => el("span", { className: `badge ${kind}` }, text);

function standing({ status, review, decided, suggestion, reason }, view) {
  if (review?.status) {
    const when = review.when && ` on ${new Date(review.when).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}`;
    return badge("decided", `${status} by ${review.who}${when}${decided.length ? "" : ": no sense fits"}`);
  }
  if (status === "agreed") return badge("", "the annotators agree");
  return !suggestion && !view.blind && badge("flag", `no suggestion: ${reason}`);
}

function card(item, candidate, place, view, actions) {
  const { key, name, gloss, examples, synonyms, annotators, evidence, graph } = candidate;
  const suggested = !view.blind && key === item.suggestion;
  const votes = annotators.length ? `${annotators.length} of ${counted(item.answered, "annotator")}` : "Chosen by nobody";
  const title = el("button", { title: `Decide for ${key}` }, place < 9 && el("kbd", {}, place + 1), " ", name);
  title.onclick = (event) => actions.pick(key, event.shiftKey);
  return el("article", { className: `card ${suggested ? "suggested" : ""} ${view.marked.has(key) ? "marked" : ""}` },
    el("div", { className: "head" }, title,
      suggested && badge("", `suggested · ${percent(item.confidence)}`),
      !view.blind && key === item.flag && badge("flag", "⚑ favoured by the evidence"),
      view.marked.has(key) && badge("decided", "marked"),
      item.decided.includes(key) && badge("decided", "✓ decided")),
    el("div", {},
      el("p", {}, gloss || "Not in WordNet 3.0."),
      el("p", { className: "aside" }, el("i", {}, examples.slice(0, 2).map((example) => `“${example}” `))),
      synonyms.length > 1 && el("p", { className: "aside" }, synonyms.join(", ").replaceAll("_", " "))),
    el("p", { className: "votes" }, el("b", {}, item.answered > 0 && votes), !view.anonymous && annotators.length > 0 && `: ${annotators.join(", ")}`),
    el("div", { className: "evidence" }, view.blind ? [] : bars(item, evidence, candidate.score)),
    view.blind ? el("div", {}) : chains(graph, actions));
}

function bars(item, evidence, score) {
  if (!Object.keys(evidence).length) return score === null ? [] : [`Score ${score.toPrecision(3)}`];
  const telling = (kind) => item.candidates.some((each) => Math.abs(each.evidence[kind]) >= 0.05);
  return Object.entries(EVIDENCE).filter(([kind]) => kind in evidence && telling(kind)).flatMap(([kind, label]) => {
    const amount = evidence[kind];
    const width = Math.min(50, 30 * Math.abs(amount));
    const style = `width: ${width}%; margin-left: ${amount < 0 ? 50 - width : 50}%; background: var(--${amount < 0 ? "bad" : "good"})`;
    const figure = Math.abs(amount) < 0.05 ? "0.0" : `${amount < 0 ? "−" : "+"}${Math.abs(amount).toFixed(1)}`;
    return [el("span", {}, label), el("div", {}, el("i", { style })), el("b", { title: "Log-odds against the average candidate" }, figure)];
  });
}

function chains({ chains, total }, actions) {
  if (!chains.length) return el("p", { className: "empty" }, "No chain reaches its context.");
  const inWords = chains.map((chain) => chain.text).join(".\n");
  return el("div", {},
    el("div", { className: "tree", role: "img", ariaLabel: inWords, title: inWords, chains }),
    el("p", { className: "aside" },
      total > chains.length ? `The strongest ${chains.length} of ${counted(total, "chain")} to these senses. ` : "",
      el("button", { className: "link", onclick: actions.cypher }, "Cypher")));
}
