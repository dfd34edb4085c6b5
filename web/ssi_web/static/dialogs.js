// The review's dialogs. Each closes with Escape, and hands its outcome to the caller.

import { $, api, busy, counted, el, request } from "./page.js";

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.querySelector("[data-close]").onclick = () => dialog.close();
  dialog.onclose = () => $("main").focus();
}

// It stays open, with the error, if `submit` fails.
function open(selector, submit) {
  const dialog = $(selector);
  const form = dialog.querySelector("form");
  dialog.showModal();
  if (form) {
    form.onsubmit = (event) => {
      event.preventDefault();
      busy(form, async () => {
        await submit(new FormData(form));
        dialog.close();
      });
    };
  }
  return form;
}

export const showHelp = () => open("#help");

export function chooseSenses(item, decide) {
  const boxes = item.senses.map(({ key }) => el("input", { type: "checkbox", name: "sense", value: key }));
  $("#inventory").replaceChildren(...item.senses.map(({ name, gloss }, k) =>
    el("label", { className: "choice" }, boxes[k], el("span", {}, el("b", {}, name), " ", gloss))));
  $("#inventory").onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) event.preventDefault();
    if (step) boxes[boxes.indexOf(event.target) + step]?.focus();
    if (event.key === "Enter" && !boxes.some((box) => box.checked)) event.target.checked = true;
  };
  open("#senses", (fields) => {
    const names = [...fields.getAll("sense"), fields.get("other").trim()].filter(Boolean);
    if (!names.length) throw new Error("Mark a sense, or name one.");
    return decide(names);
  }).other.value = "";
  boxes[0]?.focus(); // a long list scrolls, and would take the focus itself
}

export function acceptInBulk(probabilities, accept) {
  const form = open("#bulk", (fields) => accept(fields.get("least") / 100));
  form.oninput = () => busy($("#preview"), async () => {
    const least = form.least.value;
    if (!form.least.validity.valid) return;
    const { count, errors } = await api("accept", { confidence: least / 100, preview: true });
    const risk = probabilities
      ? `Each has at least ${least} chances in 100 of being right; expect about ${counted(Math.round(errors), "error")} among them.`
      : "Under this method, confidence is a share of the scores and not a probability.";
    if (least === form.least.value) $("#preview").textContent = `That is ${counted(count, "suggestion")}. ${count ? risk : ""}`;
  });
  form.least.select();
  form.oninput();
}

export function exportDecisions() {
  open("#export", async (fields) => {
    const format = fields.get("format");
    const file = await (await request("export", { format, final: fields.has("final") })).blob();
    const link = el("a", { href: URL.createObjectURL(file), download: `decisions.${format}` });
    link.click();
    URL.revokeObjectURL(link.href);
  });
}

export function showCypher(candidates) {
  const queries = candidates.filter(({ cypher }) => cypher).map(({ name, cypher }) => el("div", {},
    el("b", {}, name), " ", el("button", { onclick: () => navigator.clipboard.writeText(cypher) }, "Copy"),
    el("pre", { tabIndex: 0 }, cypher)));
  $("#queries").replaceChildren(...(queries.length ? queries : [el("p", { className: "empty" }, "No candidate has a chain.")]));
  open("#cypher");
}
