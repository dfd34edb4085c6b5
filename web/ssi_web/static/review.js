// The review: a queue that keeps its order while one works through it, and a key for every step.

import { inOrder, showItem } from "./cards.js";
import { acceptInBulk, chooseSenses, exportDecisions, showCypher, showHelp } from "./dialogs.js";
import { $, api, busy, counted, el, percent, say } from "./page.js";

const ROWS_AROUND = 40;
const view = { anonymous: localStorage.anonymous === "true", blind: localStorage.blind === "true", marked: new Set() };
let session, item, undoable, queue = [], place = 0, working = false;

// One step at a time. A key pressed meanwhile is dropped: it was meant for the item on show.
async function step(work) {
  if (working) return;
  working = true;
  await busy($("main"), work);
  working = false;
}

function track({ done, total, undo }) {
  undoable = undo;
  Object.assign($("#bar"), { max: total || 1, value: done });
  $("#count").textContent = `${done.toLocaleString("en")} of ${total.toLocaleString("en")} decided`;
}

async function loadQueue(id) {
  const found = await api(`queue?${new URLSearchParams(new FormData($("#filters")))}`);
  track(found);
  queue = found.queue;
  await go(Math.max(0, queue.findIndex((row) => row.id === id)));
}

async function go(to) {
  await saveNote();
  const next = Math.max(0, Math.min(to, queue.length));
  item = queue[next] && (await api(`item?${new URLSearchParams({ id: queue[next].id })}`));
  place = next;
  if (item) Object.assign(queue[place], { status: item.status, confidence: item.confidence });
  view.marked.clear();
  $("#note").value = item?.review?.note ?? "";
  render();
  $("#item").scrollTop = 0;
}

function render() {
  const from = Math.max(0, place - ROWS_AROUND);
  $("#queue").replaceChildren(...queue.slice(from, place + ROWS_AROUND).map((row, k) => queueRow(row, from + k)));
  $("#queue [aria-current=true]")?.scrollIntoView({ block: "nearest" });
  $("#place").textContent = item ? `${place + 1} of ${queue.length.toLocaleString("en")}, least sure first` : counted(queue.length, "item");
  $("[data-key=h]").ariaPressed = view.anonymous;
  $("[data-key=g]").ariaPressed = view.blind;
  $("#filters").annotator.hidden = view.anonymous;
  $("footer").hidden = !item;
  $("#confirm").textContent = view.marked.size ? `Decide for ${view.marked.size}` : "Accept";
  $("[data-key=Enter]").disabled = !confirmed().length;
  if (item) return showItem($("#item"), item, view, { pick: (...how) => step(() => pick(...how)), cypher: KEYS.c });
  const text = queue.length ? "That is the end of the queue. R lists what is still open, and E exports." : "Nothing here with these filters.";
  $("#item").replaceChildren(el("p", { className: "empty" }, text));
}

function queueRow({ word, status, confidence, flagged }, at) {
  const done = status === "reviewed" || status === "accepted";
  const figure = view.blind ? "" : `${flagged ? "⚑ " : ""}${confidence === null ? status : percent(confidence)}`;
  return el("li", {}, el("button", { ariaCurrent: at === place, tabIndex: -1, onclick: () => step(() => go(at)) },
    el("span", {}, word), el("small", { className: done ? "done" : "" }, done ? `✓ ${status}` : figure)));
}

const confirmed = () => (view.marked.size ? [...view.marked] : item?.suggestion && !view.blind ? [item.suggestion] : []);

// A refused write shows what the item has become, and keeps the note that was being typed.
async function write(route, fields) {
  try {
    const saved = await api(route, { id: item.id, revision: item.revision, note: $("#note").value, ...fields });
    item.review = { ...item.review, note: $("#note").value };
    item.revision = saved.revision;
    track(saved);
  } catch (error) {
    if (error.status === 409) item = await api(`item?${new URLSearchParams({ id: item.id })}`);
    render();
    throw error;
  }
}

async function saveNote() {
  if (!item || $("#note").value === (item.review?.note ?? "")) return;
  await write("note");
  say("Note saved.");
}

async function decide(senses) {
  const named = (key) => [...item.candidates, ...item.senses].find((sense) => sense.key === key)?.name ?? key;
  await write("decide", { senses });
  queue[place].status = "reviewed";
  say(`Saved: ${senses.map(named).join(", ") || `no sense fits “${item.sentence[1]}”`}.`);
  await go(place + 1);
}

async function pick(key, marking) {
  if (!marking) return decide([key]);
  if (!view.marked.delete(key)) view.marked.add(key);
  render();
}

async function undo() {
  if (!undoable) return say("Nothing to undo.");
  const undone = await api("undo", { action: undoable }).catch(async (error) => {
    await loadQueue(item?.id);
    throw error;
  });
  track(undone);
  const at = queue.findIndex((row) => row.id === undone.items[0]);
  await (undone.items.length === 1 && at >= 0 ? go(at) : loadQueue(undone.items[0]));
  say(`Undid the last step, on ${counted(undone.items.length, "item")}.`);
}

async function accept(confidence) {
  const { count } = await api("accept", { confidence });
  await loadQueue(item?.id);
  $("#bulk").close();
  say(`Accepted ${counted(count, "suggestion")}.`);
}

function toggle(name) {
  localStorage[name] = view[name] = !view[name];
  render();
}

const KEYS = {
  Enter: () => confirmed().length && decide(confirmed()),
  0: () => item && decide([]),
  o: () => item && chooseSenses(item, decide),
  c: () => item && showCypher(inOrder(item, view)),
  n: () => $("#note").focus(),
  j: () => go(place + 1),
  k: () => go(place - 1),
  u: undo,
  r: () => loadQueue(),
  b: () => acceptInBulk(session.probabilities, accept),
  e: exportDecisions,
  h: () => toggle("anonymous"),
  g: () => toggle("blind"),
  "/": () => $("#filters").word.focus(),
  "?": showHelp,
};
Object.assign(KEYS, { ArrowRight: KEYS.j, ArrowLeft: KEYS.k, s: KEYS.j });

document.onkeydown = (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || $("dialog[open]")) return;
  if (event.target.matches("input, select")) {
    if (event.key !== "Enter" && event.key !== "Escape") return;
    event.preventDefault();
    $("main").focus();
    return step(saveNote);
  }
  if (event.key === "Enter" && event.target.matches("button, a")) return;
  // By the key's place, since Shift changes its character; but without NumLock the keypad is arrows.
  const digit = /^Digit([1-9])$/.exec(event.code)?.[1] ?? /^[1-9]$/.exec(event.key)?.[0];
  const candidate = digit && item && inOrder(item, view)[digit - 1];
  const action = candidate ? () => pick(candidate.key, event.shiftKey) : KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  // A key held down may move through the queue, but decides only once.
  if (!event.repeat || action === KEYS.j || action === KEYS.k) step(action);
};

// After a click, Enter must mean "accept" again, and not "click that once more".
document.onclick = (event) => {
  const button = event.target.closest("#desk button, nav button");
  if (button && event.detail && !$("dialog[open]")) $("main").focus();
  if (button?.dataset.key) step(KEYS[button.dataset.key]);
};

let typing;
$("#filters").oninput = function filter() {
  clearTimeout(typing);
  typing = setTimeout(() => (working ? filter() : step(loadQueue)), 150);
};
window.onresize = () => item && render();
window.onbeforeunload = () => (item && $("#note").value !== (item.review?.note ?? "")) || undefined;

step(async () => {
  session = await api("session");
  for (const [name, values] of [["document", session.documents], ["annotator", session.annotators]]) {
    for (const value of values) $("#filters")[name].append(el("option", { value }, value));
  }
  $("#whose").textContent = `Decisions are saved at once to ${session.file}, under the name ${session.reviewer}.`;
  await loadQueue();
  $("main").focus();
});
