// What both pages need. Text enters a page only through `el`, which never reads it as markup.

export const $ = (selector) => document.querySelector(selector);
export const percent = (share) => `${Math.round(100 * share)}%`;
export const counted = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
export const PARTS_OF_SPEECH = { n: "noun", v: "verb", a: "adjective", r: "adverb" };

export function el(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
}

export async function request(path, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`api/${path}`, body && post).catch(() => {
    throw new Error("SSI is not answering. Is its command still running?");
  });
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({ error: response.statusText }));
  throw Object.assign(new Error(error), { status: response.status });
}

export const api = async (path, body) => (await request(path, body)).json();

let hiding;

// An error stays until the next step; any other message fades.
export function say(text, isError = false) {
  const message = $("#message");
  clearTimeout(hiding);
  Object.assign(message, { textContent: text, hidden: !text, className: isError ? "error" : "" });
  (document.querySelector("dialog[open]") ?? document.body).append(message);
  if (!isError) hiding = setTimeout(() => (message.hidden = true), 2500);
}

export async function busy(node, work) {
  if ($("#message").className) say("");
  node.ariaBusy = true;
  try {
    await work();
  } catch (error) {
    say(error.message[0].toUpperCase() + error.message.slice(1), true);
  } finally {
    node.ariaBusy = false;
  }
}
