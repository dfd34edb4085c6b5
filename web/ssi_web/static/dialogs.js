// The review's dialogs. Each opens at once, so that what is typed next goes to it, and is filled in its turn.

import { EVIDENCE, marked } from "./cards.js";
import { $, api, copy, counted, download, el, percent, say, spaced } from "./page.js";

export let closedAt = -Infinity;

function close(dialog) {
  dialog.close();
  dialog.opening = null;
  $("#large div:last-child").replaceChildren();
  closedAt = performance.now();
  $("main").append($("#message"));
  $("main").focus();
}

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.querySelector("[data-close]").onclick = dialog.oncancel = () => close(dialog);
}

export function placeDialog() {
  const below = $("#passage").getBoundingClientRect().bottom;
  document.body.style.setProperty("--below-passage", `${Math.min(below, innerHeight * 0.5)}px`);
}

// `submit` runs once however often it is asked for, and not at all after Cancel. If it fails or
// gives true, the dialog stays open.
function open(selector, act, submit) {
  const dialog = $(selector);
  const form = dialog.querySelector("form");
  const opening = (dialog.opening = {});
  const isOpen = () => dialog.opening === opening;
  placeDialog();
  dialog.showModal();
  if (form) {
    form.onsubmit = (event) => {
      event.preventDefault();
      const fields = new FormData(form, event.submitter);
      act(async () => isOpen() && !(await submit(fields, isOpen)) && isOpen() && close(dialog));
    };
  }
  return { dialog, form, isOpen };
}

export function showHelp() {
  $("#meanings")?.replaceChildren(...Object.values(EVIDENCE).flatMap(([label, meaning]) => [el("dt", {}, label), el("dd", {}, meaning)]));
  open("#help");
}

export function chooseSenses(state, act, decide) {
  let boxes = [];
  const ask = (question = "") => {
    $("#question").hidden = !question;
    $("#question span").textContent = question;
    return Boolean(question);
  };
  const { dialog, form, isOpen } = open("#senses", act, async (fields) => {
    const typed = fields.get("other").trim();
    const found = boxes.filter((box) => typed && !/[#%]/.test(typed) && box.parentNode.textContent.toLowerCase().includes(typed.toLowerCase()));
    const other = !found.length ? typed : found.length === 1 && found[0].value;
    const names = [...new Set([...fields.getAll("sense"), other])].filter(Boolean);
    if (!names.length) throw new Error("Mark a sense, or name one.");
    return ask(await decide(names, fields.has("meant")));
  });
  $("#inventory").replaceChildren();
  ask();
  form.other.value = "";
  form.other.focus();
  // What is typed also searches the senses, unless it is the name of one.
  form.oninput = () => {
    const typed = form.other.value.trim().toLowerCase();
    for (const box of boxes) box.parentNode.hidden = !(box.checked || /[#%]/.test(typed) || box.parentNode.textContent.toLowerCase().includes(typed));
    ask();
  };
  form.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) event.preventDefault();
    const listed = boxes.filter((box) => !box.parentNode.hidden);
    if (step) listed[listed.indexOf(event.target) + step]?.focus();
    if (!boxes.includes(event.target)) return;
    if (/^\S$/.test(event.key) && !event.ctrlKey && !event.metaKey) form.other.focus();
    if (event.key === "Enter" && boxes.every((box) => box.checked === box.defaultMarked)) event.target.checked = true;
  };
  act(() => {
    if (!isOpen()) return;
    if (!state.item) return close(dialog);
    const { senses, candidates } = state.item;
    const listed = [...senses, ...candidates.filter(({ key }) => state.marked.has(key) && !senses.some((each) => each.key === key))];
    boxes = listed.map(({ key }) => el("input", { type: "checkbox", name: "sense", value: key, checked: state.marked.has(key), defaultMarked: state.marked.has(key) }));
    $("#inventory").replaceChildren(...listed.map(({ name, gloss, examples }, k) =>
      el("label", { className: "choice" }, boxes[k], el("span", {}, el("b", {}, name), " ", gloss, " ", el("i", {}, examples.slice(0, 2).map((each) => `“${each}” `))))));
    form.oninput();
    if (!form.other.value) boxes[0]?.focus();
  });
}

export function correctWord(state, act, correct) {
  if (!state.item) return;
  const { form } = open("#correct", act, (fields) => correct(fields.get("lemma"), fields.get("pos")));
  form.lemma.value = spaced(state.item.lemma);
  form.pos.value = state.item.pos || "n";
  form.lemma.select();
}

export const showGuidelines = () => open("#guidelines");

export function enlarge(figure) {
  $("#large div:last-child").replaceChildren(figure);
  open("#large");
}

export function showOverview(act, showOnly, reload) {
  const { dialog, form } = open("#overview", act, async (fields) => {
    await api("twice", { share: Number(fields.get("share")) });
    say("Saved.");
    return true;
  });
  $("#plots").replaceChildren(el("p", { className: "empty" }, "Settling the new answers…"));
  act(async () => {
    const { plots, disputes, reopened, due, twice, warnings } = await api("overview");
    await reload();
    const link = (text, status) => el("button", { onclick: () => (close(dialog), showOnly(status)) }, text);
    form.share.value = twice;
    $("#plots").replaceChildren(
      el("p", { className: "row" }, link(`${counted(disputes, "dispute")} to review`, "open"), link(`${counted(reopened, "item")} open again`, "reopened"),
        due > 0 && `${counted(due, "item")} waiting for a second reviewer`),
      ...warnings.map((text) => el("p", { className: "warning" }, text)),
      ...plots.flatMap(({ title, svg, words, note }) => [el("h3", {}, title), el("p", { hidden: !note }, note), el("img", { alt: words, src: `data:image/svg+xml,${encodeURIComponent(svg)}` })]));
  });
}

export function acceptInBulk(state, act, accept) {
  let counting = {}; // the last preview, which is what the person accepts
  const { form, isOpen } = open("#bulk", act, (fields, stillOpen) =>
    accept(fields.get("least") / 100, counting.revision, stillOpen).catch((error) => {
      if (error.status === 409) setTimeout(() => form.oninput(null, error.message));
      throw error;
    }));
  form.oninput = (_, changed) => {
    const least = form.least.value;
    counting = {};
    $("#preview").textContent = "Counting…";
    act(async () => {
      if (!isOpen() || least !== form.least.value || !form.least.validity.valid) return;
      const { count, errors } = (counting = await api("accept", { confidence: least / 100, preview: true }));
      if (changed) say(changed, true);
      const risk = state.session.probabilities
        ? `Each has at least ${least} chances in 100 of being right; expect about ${counted(Math.round(errors), "error")} among them.`
        : "Under this method, confidence is a share of the scores and not a probability.";
      const alone = state.session.annotating ? " Those that differ from the annotator’s answer stay open." : "";
      if (least === form.least.value) $("#preview").textContent = `That is ${counted(count, "suggestion")}. ${count ? risk : ""}${alone}`;
    });
  };
  form.least.select();
  form.oninput();
}

export function exportDecisions(act) {
  open("#export", act, (fields) => download(`decisions.${fields.get("format")}`, { format: fields.get("format"), final: fields.has("final") }));
}

export function showCypher(state, act) {
  $("#queries").replaceChildren();
  open("#cypher");
  act(() => {
    const queries = (state.item?.candidates ?? []).filter(({ cypher }) => cypher).map(({ name, cypher }) => el("div", {},
      el("b", {}, name), " ", el("button", { onclick: () => copy(cypher, "the query") }, "Copy"), el("pre", { tabIndex: 0 }, cypher)));
    $("#queries").replaceChildren(...(queries.length ? queries : [el("p", { className: "empty" }, "No chain is shown.")]));
  });
}

export function showUses(state, act, fetchUses, visit) {
  $("#uses").replaceChildren();
  const { dialog } = open("#word");
  const use = ({ id, sentence, status, confidence, own }) => el("li", {},
    el("button", { disabled: !own, ariaCurrent: id === state.item.id, onclick: () => (close(dialog), visit(id)) },
      el("span", {}, marked(sentence)), el("small", {}, status, status === "adjudicated" && ` · ${percent(confidence)}`)));
  act(async () => {
    if (!state.item) return say("No word is shown.");
    const groups = await fetchUses();
    $("#uses").replaceChildren(...groups.flatMap(({ senses, count, uses }) => [
      el("h3", {}, senses ? senses.map(({ name }) => name).join(", ") || "No sense fits" : "Not decided", " ",
        el("small", {}, senses?.map(({ gloss }) => gloss).join(" | "), ` (${uses.length < count ? `${uses.length} of ` : ""}${counted(count, "use")})`)),
      el("ul", {}, uses.map(use)),
    ]));
  });
}
