// What both pages need. Text enters a page only through `el`, which never reads it as markup.

export const $ = (selector) => document.querySelector(selector);
// Rounded down, so that an item's cards never add up to over 100.
export const percent = (share) => `${Math.floor(100 * share + 1e-6)}%`;
export const counted = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
export const spaced = (lemma) => lemma.replaceAll("_", " ");
export const PARTS_OF_SPEECH = { n: "noun", v: "verb", a: "adjective", r: "adverb" };
export const RETRY_AFTER = 2000;

export function el(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.flat(2).filter((child) => child || child === 0));
  return node;
}

// A team's link has its secret after the #. It leaves the address at once, and stays with this tab.
const invited = new URLSearchParams(location.hash.slice(1)).get("key");
if (invited) (sessionStorage.secret = invited), history.replaceState(null, "", location.pathname);
addEventListener("hashchange", () => location.hash.startsWith("#key=") && location.reload());

async function request(path, body, options) {
  const headers = { ...(body && { "Content-Type": "application/json" }), ...(sessionStorage.secret && { Authorization: `Bearer ${sessionStorage.secret}` }) };
  const post = body && { method: "POST", body: JSON.stringify(body) };
  const response = await fetch(`api/${path}`, { headers, ...post, ...options }).catch(() => {
    throw Object.assign(new Error("SSI is not answering. Is its command still running?"), { passing: true });
  });
  if (response.ok) return response;
  const restarted = response.status === 403 && "SSI was started again. Open the new link that it printed.";
  const { error } = await response.json().catch(() => ({ error: restarted || `SSI failed (${response.status})` }));
  throw Object.assign(new Error(error), { status: response.status, passing: response.status > 501 });
}

export const api = async (...given) => (await request(...given)).json();

export async function download(name, body) {
  const link = el("a", { href: URL.createObjectURL(await (await request("export", body)).blob()), download: name });
  link.click();
  URL.revokeObjectURL(link.href);
}

export async function copy(text, what) {
  await navigator.clipboard.writeText(text).then(() => say(`Copied ${what}.`), () => say("The browser refused to copy.", true));
}

let hiding;

// An error stays until the next step; any other message fades.
export function say(text, isError = false) {
  const message = $("#message");
  clearTimeout(hiding);
  Object.assign(message, { textContent: text && text[0].toUpperCase() + text.slice(1), className: isError ? "error" : "" });
  ($("dialog[open]") ?? $("main")).append(message);
  if (!isError) hiding = setTimeout(() => (message.textContent = ""), 4000);
}

// A page's one queue: each action waits for those before it, so that no two requests race.
// A failure drops what was waiting, which was asked for in the belief that all would go well.
export function actionQueue(whenIdle = () => {}) {
  const waiting = [];
  async function work() {
    $("main").setAttribute("aria-busy", true);
    for (; waiting.length; waiting.shift()) {
      try {
        await waiting[0]();
      } catch (error) {
        say(error.message, true);
        waiting.length = 1;
      }
    }
    whenIdle();
    $("main").setAttribute("aria-busy", false);
  }
  return (action) => {
    if (waiting.push(action) === 1) work();
  };
}

export const clearError = () => $("#message").className && say("");

// The part of a page's state that a reload, or a link, brings back.
export const address = {
  read: () => Object.fromEntries(new URLSearchParams(location.hash.slice(1))),
  write: (fields) => history.replaceState(null, "", `#${new URLSearchParams(Object.entries(fields).filter(([, value]) => value))}`),
};
