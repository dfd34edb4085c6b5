// The review. All that the page knows is in `state`, which only the actions change, one at a time.

import { details, passage } from "./cards.js";
import * as dialogs from "./dialogs.js";
import { leaveNote, saveNotes, showNote } from "./notes.js";
import { $, RETRY_AFTER, actionQueue, address, api, clearError, counted, el, percent, say } from "./page.js";

const ROWS_AROUND = 40;
const DOUBLE = 400; // milliseconds within which a second click, or a second Enter in a dialog, is a slip
const { id: lastId, ...lastFilters } = address.read();
const state = {
  session: null,
  who: { role: "" }, // in a team, the holder of the link
  filters: { word: "", status: "open", document: "", annotator: "", ...lastFilters },
  anonymous: localStorage.anonymous === "true",
  blind: localStorage.blind === "true",
  progress: { done: 0, total: 0, undo: "" },
  queue: [], // it keeps its order while one works through it
  place: 0,
  item: null,
  marked: new Set(),
  beforeBulk: null, // the item on show at the last bulk acceptance, which undoing it goes back to
  bound: "", // what a spot check has shown so far
};

// ---- The queue of actions

const enqueue = actionQueue(() => (showNote(state.item), renderControls()));

function act(action = () => {}) {
  clearError();
  enqueue(async () => {
    const notes = await saveNotes();
    if (notes.has(state.item?.id)) state.item.note = notes.get(state.item.id);
    await action();
  });
}

function move(action) {
  leaveNote();
  act(action);
}

// It is meant for the item on show, and is dropped if another is there by its turn.
function onShown(action, how = move) {
  const { item } = state;
  if (item) how(() => state.item?.id === item.id && state.item.revision === item.revision && action());
}

// The Enter or the click that closed a dialog may come twice. No other key is taken for a slip.
const echoesDialog = () => performance.now() - dialogs.closedAt < DOUBLE;

// Nor may a second tap of Enter decide an item that nobody has had the time to read.
let enteredAt = -Infinity;
function echoesEnter() {
  const since = performance.now() - enteredAt;
  enteredAt = performance.now();
  return since < DOUBLE || echoesDialog();
}

const isDecided = (item) => ["reviewed", "answered"].includes(item?.status);

const ask = (route, query, body) => api(`${route}?${new URLSearchParams({ ...query, ...(state.blind && { blind: "" }) })}`, body);

// ---- Actions

async function start() {
  try {
    if (!state.who.role && document.body.dataset.team) takeRole(await api("who"));
    await loadSession();
  } catch (error) {
    $("#item").replaceChildren(el("p", { className: "empty" }, `This page cannot be shown: ${error.message}`));
    throw error;
  }
  await loadQueue();
  if (lastId) await visit(lastId).catch(() => go(0));
}

async function loadSession() {
  state.session = await api("session");
  state.blind ||= state.session.blind;
  const form = $("#filters");
  for (const [name, values] of [["document", state.session.documents], ["annotator", state.session.annotators]]) {
    form[name].replaceChildren(form[name].options[0], ...values.map((value) => el("option", { value }, value)));
  }
  for (const name of Object.keys(state.filters)) if (form[name]) form[name].value = state.filters[name];
  $("#whose").textContent = `Decisions and notes are saved at once${state.session.file && ` to ${state.session.file}`}, under the name ${state.session.reviewer}.`;
}

// In a project, listing the queue may bring in new texts and annotators.
async function reload(id) {
  await loadQueue(id);
  await loadSession();
}

// The server refuses what is not a role's; this only takes its controls out of the way.
function takeRole(who) {
  state.who = who;
  for (const node of document.querySelectorAll("[data-for]")) node.dataset.for.includes(who.role) ? (node.hidden = false) : node.remove();
  $("h1 span").textContent = `${who.name}, ${who.role}`;
  $("#guidelines div:last-child").textContent = who.guidelines || "This project has no guidelines.";
}

async function loadQueue(id) {
  const { queue, warnings = [], ...progress } = await ask("queue", state.filters);
  Object.assign(state, { queue, progress });
  Object.assign($("#warnings"), { hidden: !warnings.length, textContent: warnings.join(" ") });
  await go(Math.max(0, state.queue.findIndex((row) => row.id === id)));
}

// Under `--overlap auto` the queue grows by one task at a time. Listing it has new answers weighed first.
async function askForNext() {
  if (!state.session.pooled || !["open", "all"].includes(state.filters.status) || state.filters.word) return;
  let { row: next, ...progress } = await api("next", { after: state.item?.id ?? "" });
  if (!next) {
    const { queue, ...listed } = await ask("queue", {});
    [next, progress] = [queue.find(({ id }) => !state.queue.some((each) => each.id === id)), listed];
  }
  state.progress = progress;
  if (next) state.queue = [...state.queue.filter(({ id }) => id !== next.id), next];
  return next;
}

async function go(to) {
  let place = Math.max(0, Math.min(to, state.queue.length));
  try {
    const row = state.queue[place] ?? (await askForNext());
    if (row) place = state.queue.indexOf(row);
    state.bound = !row && state.session.sample ? (await api("bound")).bound : "";
    if (!row && state.who.role) await loadProgress();
    const item = row && (await ask("item", { id: row.id }));
    // In a team, someone else may have decided it since the queue was listed.
    if (state.who.role && isDecided(item) && !isDecided(row)) throw Object.assign(new Error(), { status: 409 });
    show(place, item ?? null);
  } catch (error) {
    if (error.status === 409) { // another reviewer has it
      state.queue.splice(place, 1);
      return go(to < state.place ? place - 1 : place);
    }
    show(place, null);
    if (error.passing) setTimeout(() => !state.item && state.place === place && move(() => go(place)), RETRY_AFTER);
    throw error;
  }
}

// An item that the filters leave out joins the queue where one stands.
async function visit(id) {
  const place = state.queue.findIndex((row) => row.id === id);
  if (place >= 0) return go(place);
  const item = await ask("item", { id });
  state.queue.splice(state.place, 0, item);
  show(state.place, item);
}

function show(place, item) {
  leaveNote();
  Object.assign(state, { place, item, marked: new Set() });
  if (item) state.queue[place] = (({ id, word, status, confidence, flagged }) => ({ id, word, status, confidence, flagged }))(item);
  address.write({ ...state.filters, id: state.queue[place]?.id });
  render();
}

// It gives the server's question, if it has one.
async function decide(senses, meant = false) {
  const { id, revision, word } = state.item;
  const { question, saved, ...progress } = await ask("decide", {}, { id, revision, senses, meant }).catch(async (error) => {
    if (error.status === 409) await loadProgress().then(() => go(state.place));
    throw error.status === 409 ? error : new Error(`Not saved: ${error.message}`);
  });
  if (question) return question;
  state.progress = progress;
  state.queue[state.place].status = state.who.role === "annotator" ? "answered" : "reviewed";
  say(`Saved for “${word}”: ${saved.join(", ") || "no sense fits"}.`);
  await go(state.place + 1).catch((error) => say(error.message, true));
}

async function loadProgress() {
  state.progress = await ask("progress");
}

// What Enter decides: the marked senses, or else the decision that stands, or else the suggestion.
function confirmed() {
  const { item, marked } = state;
  if (marked.size) return [...marked];
  if (isDecided(item) || item?.status === "accepted") return item.decided;
  return item?.suggestion?.length ? item.suggestion : null;
}

async function confirm() {
  if (!isDecided(state.item) || state.marked.size) return confirmed() && decide(confirmed(), true);
  const now = await ask("item", { id: state.item.id });
  if (now.revision === state.item.revision && `${now.decided}` === `${state.item.decided}`) return go(state.place + 1);
  show(state.place, now);
  throw new Error("This item was decided elsewhere, so what you saw was not kept.");
}

async function correct(lemma, pos) {
  state.progress = await ask("correct", {}, { id: state.item.id, lemma, pos });
  await go(state.place);
}

function pick(key, marking) {
  if (!marking) return onShown(() => decide([key], true));
  onShown(() => {
    if (!state.marked.delete(key)) state.marked.add(key);
    renderControls();
    cardButtons().find((button) => button.value === key).closest(".card").scrollIntoView({ block: "nearest" });
  }, act);
}

async function undo() {
  if (!state.progress.undo) return say("Nothing to undo.");
  const { count, status, id, word, senses, ...progress } = await ask("undo", {}, { action: state.progress.undo }).catch(async (error) => {
    if (error.status === 409) await loadProgress();
    throw error;
  });
  state.progress = progress;
  await (status === "accepted" ? loadQueue(state.beforeBulk ?? id) : id && visit(id));
  say(status === "accepted" ? `Undid accepting ${counted(count, "suggestion")}.` : `Undid “${word}”: ${senses.join(", ") || "no sense fits"}.`);
}

async function accept(confidence, revision, stillWanted) {
  state.beforeBulk = state.item?.id;
  const { count, ...progress } = await api("accept", { confidence, revision });
  state.progress = progress;
  await loadQueue(state.item?.id);
  if (count && !stillWanted()) return undo(); // it was cancelled while the requests were under way
  say(`Accepted ${counted(count, "suggestion")}.`);
}

function showOnly(status) {
  $("#filters").reset();
  $("#filters").status.value = status;
  state.filters = Object.fromEntries(new FormData($("#filters")));
  return loadQueue();
}

async function toggle(name) {
  localStorage[name] = state[name] = !state[name];
  await (name === "blind" ? loadQueue(state.item?.id) : render());
}

// ---- Drawing the state

const cardButtons = () => [...document.querySelectorAll(".card .head button")];

function render() {
  const { item, queue, place, anonymous, session } = state;
  const from = Math.max(0, place - ROWS_AROUND);
  $("#queue").replaceChildren(...queue.slice(from, place + ROWS_AROUND).map((row, k) => queueRow(row, from + k)));
  $("#queue [aria-current=true]")?.scrollIntoView({ block: "nearest" });
  const order = session.sample ? "drawn at random" : state.blind ? "in the text’s order" : "least sure first";
  $("#place").textContent = queue[place] && !session.pooled ? `${place + 1} of ${queue.length.toLocaleString("en")}, ${order}` : counted(queue.length, "item");
  const text = queue[place] ? "This item could not be loaded. R tries again." : whatNext();
  $("#passage").replaceChildren(...(item ? passage(item) : []));
  $("#item").replaceChildren(...(item ? details(item, { ...session, anonymous }) : [el("p", { className: "empty" }, text, " ", state.bound)]));
  $("#item").scrollTop = 0;
  $(".passage mark")?.scrollIntoView({ block: "nearest" });
  dialogs.placeDialog();
  signalMore();
  renderControls();
}

function whatNext() {
  const { queue, filters, progress: { done, total }, who: { role }, session } = state;
  const isFiltered = filters.status !== "open" || filters.word || filters.document || filters.annotator;
  if (!queue.length && isFiltered) return "Nothing here with these filters.";
  if (session.pooled && done === total) return "Nothing more is needed from you for now, and your answers are saved. R looks again.";
  if (done < total) return `That is the end of the queue. ${counted(total - done, "item")} still open: R lists ${role === "reviewer" ? "any that nobody else has" : "them"}.`;
  if (role === "annotator") return total ? "You have answered all your tasks, and they are saved. R looks for new ones." : "You have no tasks yet. R looks again.";
  if (role === "reviewer") return "Nothing waits for a review. R looks for new disputes.";
  const next = role ? "P shows how far the annotators are, and E exports." : session.blind ? "Stop the command with Ctrl-C." : "E exports the result; or stop the command with Ctrl-C.";
  return `That is the end of the queue, and every decision is saved. ${next}`;
}

// Cards that are below the fold are counted, so that none is missed.
function signalMore() {
  const edge = $("#item").getBoundingClientRect().bottom - 40;
  const below = [...document.querySelectorAll(".card")].filter((card) => card.getBoundingClientRect().top > edge).length;
  Object.assign($("#more"), { hidden: !below, textContent: `↓ ${counted(below, "more sense")}` });
}

function queueRow({ id, word, status, confidence, flagged }, at) {
  const done = isDecided({ status }) || status === "accepted";
  const figure = status === "reopened" ? "open again" : state.blind ? "" : `${flagged ? "⚑ " : ""}${confidence === null ? status : percent(confidence)}`;
  return el("li", {}, el("button", { ariaCurrent: at === state.place, tabIndex: at === state.place ? 0 : -1, onclick: () => move(() => visit(id)) },
    el("span", {}, word), el("small", { className: done ? "done" : "" }, done ? `✓ ${status}` : figure)));
}

function renderControls() {
  const { item, marked, progress: { done, total, undo: undoable } } = state;
  const control = (key) => $(`[data-key="${key}"]`) ?? {};
  Object.assign($("#bar"), { max: total || 1, value: done });
  $("#count").textContent = `${done.toLocaleString("en")} of ${total.toLocaleString("en")} ${state.who.role === "annotator" ? "answered" : "decided"}, ${(total - done).toLocaleString("en")} open`;
  if (state.session?.pooled) [$("#count").textContent, $("#bar").hidden] = [`${done.toLocaleString("en")} answered`, true];
  $("#filters").annotator.hidden = state.anonymous || !state.session?.annotators.length;
  $("#confirm").textContent = marked.size ? `Decide for ${marked.size}` : isDecided(item) ? "Keep" : "Accept";
  control("h").ariaPressed = state.anonymous;
  control("g").ariaPressed = control("b").disabled = state.blind;
  control("Enter").disabled = !confirmed();
  control("Enter").hidden = state.who.role === "annotator" && !confirmed();
  $("#filters").document.hidden = !state.session?.documents.length;
  control("o").disabled = control("0").disabled = control("j").disabled = control("w").disabled = control("x").disabled = control("l").disabled = !item;
  control("k").disabled = !state.place;
  control("u").disabled = !undoable;
  for (const button of cardButtons()) button.closest(".card").classList.toggle("marked", marked.has(button.value));
}

// ---- From keys and clicks to actions

function focusCard(step) {
  const buttons = cardButtons();
  const button = buttons[buttons.indexOf(document.activeElement) + step];
  (button ?? (step < 0 ? $("main") : null))?.focus();
  button?.closest(".card").scrollIntoView({ block: "nearest" });
}

const offered = (key, action) => () => $(`[data-key="${key}"]`) && action();
const KEYS = {
  Enter: () => echoesEnter() || onShown(confirm),
  0: () => onShown(() => decide([])),
  x: () => onShown(() => decide(["NOT_A_TARGET"])),
  o: () => dialogs.chooseSenses(state, move, decide),
  l: offered("l", () => dialogs.correctWord(state, move, correct)),
  c: () => state.who.role !== "annotator" && dialogs.showCypher(state, act),
  w: offered("w", () => dialogs.showUses(state, act, () => ask("word", { id: state.item.id }), (id) => move(() => visit(id)))),
  i: offered("i", dialogs.showGuidelines),
  p: offered("p", () => dialogs.showOverview(act, (status) => move(() => showOnly(status)), () => reload(state.item?.id))),
  more: () => $("#item").scrollBy({ top: $("#item").clientHeight * 0.8 }),
  n: () => $("#note").focus(),
  j: () => move(() => go(state.place + 1)),
  k: () => move(() => go(state.place - 1)),
  u: () => move(undo),
  r: () => move(state.session ? reload : start),
  b: offered("b", () => (state.blind ? say("Suggestions are hidden, so none can be accepted.") : dialogs.acceptInBulk(state, act, accept))),
  e: offered("e", () => dialogs.exportDecisions(act)),
  h: offered("h", () => act(() => toggle("anonymous"))),
  g: () => !state.session?.blind && move(() => toggle("blind")),
  ArrowDown: () => focusCard(1),
  ArrowUp: () => focusCard(-1),
  "/": () => $("#filters").word.focus(),
  "?": dialogs.showHelp,
};
Object.assign(KEYS, { ArrowRight: KEYS.j, ArrowLeft: KEYS.k, s: KEYS.j });

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || $("dialog[open]")) return;
  // By the key's place too, since Shift and other layouts change its character; but without NumLock the keypad is arrows.
  const digit = /^\d$/.exec(event.key)?.[0] ?? /^Digit(\d)$/.exec(event.code)?.[1];
  const letter = /^[\x00-\x7f]+$/.test(event.key) ? event.key : /^Key(\w)$/.exec(event.code)?.[1] ?? "";
  if (event.target.matches("select") && digit) { // it is meant for the item, and would choose another filter
    event.preventDefault();
    $("main").focus();
    filterNow();
  } else if (event.target.matches("input, select, textarea")) {
    if (!["Enter", "Escape"].includes(event.key) || event.shiftKey) return;
    event.preventDefault();
    $("main").focus();
    filterNow(); // the keys that follow are meant for the filtered queue
    return act(() => event.target.id === "note" && say("Note saved."));
  }
  const onCard = cardButtons().includes(event.target);
  if (event.key === "Enter" && !onCard && event.target.matches("button, a, summary")) return event.repeat && event.preventDefault();
  const candidate = state.item?.candidates[digit - 1];
  const action = onCard && event.key === " " ? () => pick(event.target.value, true)
    : onCard && event.key === "Enter" && !state.marked.size ? () => echoesEnter() || pick(event.target.value)
    : candidate ? () => pick(candidate.key, event.shiftKey && event.key !== digit) // on AZERTY, Shift only gives the digit
    : digit === "0" ? KEYS[0] : KEYS[letter] ?? KEYS[letter.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  // A key held down may move through the queue as fast as it loads, but decides only once.
  const moves = [KEYS.j, KEYS.k].includes(action) && $("main").getAttribute("aria-busy") === "false";
  if (!event.repeat || moves) action();
});

let clickedAt = -Infinity;
document.onclick = (event) => {
  // With no evidence on it to explore, a whole card is its button, as a finger needs.
  const card = !getSelection().toString() && event.target.closest(".plain .card");
  const button = card ? card.querySelector("button") : event.target.closest("#review button, nav button");
  if (!button) return;
  // After a click, Enter must mean "accept" again, and not "click that once more".
  if (event.detail && !$("dialog[open]")) $("main").focus();
  const { key } = button.dataset;
  if (event.detail && !event.shiftKey && (button.value || ["Enter", "0", "x", "u"].includes(key))) {
    const isSlip = event.detail > 1 || echoesDialog() || event.timeStamp - clickedAt < DOUBLE;
    clickedAt = event.timeStamp;
    if (isSlip) return;
  }
  if (button.enlarges) dialogs.enlarge(button.enlarges());
  else if (button.value) pick(button.value, event.shiftKey);
  else KEYS[key]?.();
};

// It gives a function that does at once what is still waiting.
function afterTyping(node, wait, then) {
  let timer = null;
  function now() {
    if (timer === null) return;
    clearTimeout(timer);
    timer = null;
    then();
  }
  node.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(now, wait);
  });
  return now;
}

afterTyping($("#note"), 1000, () => act());
const filterNow = afterTyping($("#filters"), 150, () => move(() => {
  state.filters = Object.fromEntries(new FormData($("#filters")));
  return loadQueue();
}));
addEventListener("resize", () => (dialogs.placeDialog(), signalMore()));
for (const name of ["scroll", "toggle"]) $("#item").addEventListener(name, signalMore, true);
$("main").focus();
move(start);
