// The three steps of Online SSI.

import { KINDS, drawWeb, stepId } from "./graphs.js";
import { $, PARTS_OF_SPEECH, api, busy, counted, el, percent } from "./page.js";

let text, graph, chains;

$("#text").onkeydown = (event) => {
  if (event.key === "Enter" && !event.shiftKey) {
    event.preventDefault();
    $("#query").requestSubmit();
  }
};

$("#query").onsubmit = (event) => {
  event.preventDefault();
  $("#tags").hidden = $("#result").hidden = true;
  busy($("main"), async () => {
    text = $("#text").value;
    $("#words").replaceChildren(...(await api("words", { text })).map(chooser));
    $("#tags").hidden = false;
    $("#run").focus();
  });
};

$("#tags").onsubmit = (event) => {
  event.preventDefault();
  busy($("main"), async () => {
    const pos = Object.fromEntries(new FormData($("#tags")));
    show(await api("senses", { text, pos, method: $("#method").value, grammar: $("#grammar").value }));
  });
};

function chooser({ id, word, pos, options }) {
  const option = (value) => el("option", { value, selected: value === pos }, PARTS_OF_SPEECH[value] ?? "skip");
  return el("label", {}, word, el("select", { name: id }, [...options, ""].map(option)));
}

function show(result) {
  ({ chains } = result.graph);
  $("#result").hidden = false;
  $("#senses").replaceChildren(...result.words.map(senseButton));
  graph?.destroy();
  $("#graph").replaceChildren();
  const chosen = result.words.flatMap(({ chosen }) => (chosen ? [[chosen.synset, chosen.name]] : []));
  graph = chains.length ? drawWeb($("#graph"), chains, new Map(chosen)) : null;
  graph?.on("tap", ({ target }) => light(target.isNode?.() ? target.id() : null));
  if (!graph) $("#graph").append(el("p", { className: "empty" }, "No chain joins these senses."));
  const { total } = result.graph;
  $("#pruned").textContent =
    total > chains.length ? `Pruned to the strongest ${chains.length} of ${counted(total, "chain")}.` : "";
  $("#legend").replaceChildren(...(graph ? KINDS : []).map(({ name, colour, line }) =>
    el("span", {}, el("i", { style: `border-top-style: ${line}; border-color: ${colour}` }), name)));
  $("#lit").replaceChildren();
  $("#result").scrollIntoView({ block: "nearest" });
}

function senseButton({ word, chosen, confidence, reason }) {
  const button = el("button", { value: chosen?.synset ?? "", disabled: !chosen, ariaPressed: false },
    el("span", {}, el("b", {}, word), " ", el("small", {}, chosen?.name)),
    el("span", { title: "Confidence" }, chosen && percent(confidence)),
    el("span", { className: "gloss" }, chosen?.gloss ?? `Undecided: ${reason}.`));
  button.title = chosen?.key ?? "";
  button.onclick = () => light(button.ariaPressed === "true" ? null : chosen.synset);
  return button;
}

function light(synset) {
  const own = chains.filter((chain) => chain.nodes.includes(synset));
  const ids = new Set(own.flatMap((chain) => [...chain.nodes, ...chain.relations.map((_, k) => stepId(chain, k))]));
  graph?.elements().forEach((each) => {
    each.toggleClass("lit", ids.has(each.id())).toggleClass("dim", Boolean(synset) && !ids.has(each.id()));
  });
  for (const button of $("#senses").children) button.ariaPressed = button.value === synset;
  const lines = synset && !own.length ? ["None of the chains shown reaches this sense."] : own.map((c) => c.text);
  $("#lit").replaceChildren(...lines.map((line) => el("li", {}, line)));
}
