// Sends forms, and keeps the page live. It knows no rule: the server draws everything.
import { edited, isControl, morph } from "./morph.js";

/** @typedef {{ say?: string, report?: string, go?: string }} Reply */

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

const report = /** @type {HTMLDialogElement} */ (byId("report"));
const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));
let dialogAddress = "";
let toastTimer = 0;
/** The latest request for each part of the page. An older one's answer is dropped. */
const latest = new Map();
let sending = Promise.resolve();
let busy = 0;

/**
 * @param {string} text
 * @param {boolean} [isError]
 */
function toast(text, isError = false) {
  const box = byId("toast");
  // A dialog covers everything outside itself.
  (dialog.open ? dialog : document.body).append(box);
  box.textContent = text;
  box.className = isError ? "error" : "";
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => (box.textContent = ""), 3000 + 60 * text.length);
}

/** @param {string} html */
function draw(html) {
  const fresh = new DOMParser().parseFromString(html, "text/html");
  const part = fresh.getElementById("main") ?? fresh.body.firstElementChild;
  const asking = document.querySelector("[id^=question-]")?.id;
  if (!part || !byId(part.id)) return;
  morph(byId(part.id), part);
  const isTyping = isControl(document.activeElement) && edited.has(document.activeElement);
  const question = document.querySelector("[id^=question-]")?.id;
  if (question && question !== asking && !isTyping) {
    dialog.close();
    focusQuestion();
  }
}

function focusQuestion() {
  /** @type {HTMLElement | null} */ (document.querySelector("[data-focus]"))?.focus();
}

/**
 * @param {string} address
 * @param {string} [part]
 */
async function load(address, part = address.split("?")[0]) {
  const ticket = {};
  latest.set(part, ticket);
  const response = await fetch(address).catch(() => null);
  const text = await response?.text();
  if (latest.get(part) !== ticket || !response) return;
  if (response.ok) draw(text ?? "");
  else toast(text ?? "", true);
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} [submitter]
 * @returns {URLSearchParams}
 */
function fieldsOf(form, submitter = null) {
  const fields = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
  if (submitter instanceof HTMLButtonElement && submitter.name) fields.set(submitter.name, submitter.value);
  for (const name of submitter?.dataset.without?.split(" ") ?? []) fields.delete(name);
  return fields;
}

function loadLazyParts() {
  for (const part of document.querySelectorAll("[data-lazy]")) {
    const address = new URL(part.getAttribute("data-lazy") ?? "", location.href);
    void load(address.pathname + address.search);
  }
}

/** @param {boolean} [keepAttack] Whether the attack form stays as it is filled in. */
async function refresh(keepAttack = true) {
  const form = document.forms.namedItem("attack");
  const query = new URLSearchParams(location.search);
  if (form && keepAttack) fieldsOf(form).forEach((value, name) => query.append(name, value));
  latest.delete("/attack");
  await load(`${location.pathname}?${query}`, "main");
  loadLazyParts();
  // The forecast may have come while this page was on its way, and been drawn over.
  if (document.querySelector("#forecast.stale")) void load("/forecast");
  if (dialog.open) await load(dialogAddress);
}

/**
 * @param {string} address
 * @param {BodyInit} body
 * @returns {Promise<Reply | null>}
 */
async function post(address, body) {
  const response = await fetch(address, { method: "POST", body }).catch(() => null);
  if (!response?.ok) {
    toast((await response?.text()) ?? "The table cannot be reached. Check the log before you try again.", true);
    return null;
  }
  /** @type {Reply} */
  const reply = await response.json();
  toast(reply.say ?? "");
  if (reply.report) {
    /** @type {HTMLElement} */ (report.querySelector("pre")).textContent = reply.report;
    report.showModal();
  }
  if (reply.go?.split("?")[0] === location.pathname) history.replaceState(null, "", reply.go);
  else if (reply.go) location.assign(reply.go);
  return reply;
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} submitter
 */
async function send(form, submitter) {
  const fields = fieldsOf(form, submitter);
  if (submitter?.hasAttribute("data-alone")) fields.delete("word");
  fields.set("revision", byId("main").dataset.revision ?? "");
  const sent = [...form.elements].filter(isControl).map((control) => ({ control, value: control.value }));
  const reply = await post(form.getAttribute("action") ?? "", fields);
  for (const { control, value } of sent) if (reply && control.value === value) edited.delete(control);
  if (byId("main").dataset.revision) await refresh(!reply || form.id !== "attack");
}

/** @param {() => Promise<void>} work Runs after all that was sent before it. */
function queue(work) {
  busy += 1;
  document.body.ariaBusy = "true";
  sending = sending.then(work).catch(console.error).finally(() => {
    busy -= 1;
    document.body.ariaBusy = String(busy > 0);
    catchUp();
  });
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || form.getAttribute("method") !== "post") return;
  event.preventDefault();
  const warning = form.closest("[data-confirm]")?.getAttribute("data-confirm");
  // A second press while the first is on its way is a slip. A field that saves itself never is.
  if ((busy && !form.hasAttribute("data-auto") && form === pressed) || (warning && !confirm(warning))) return;
  pressed = form;
  if (form.id === "bar") recalled = typedLines.push(/** @type {HTMLInputElement} */ (byId("line")).value);
  queue(() => send(form, event.submitter));
});
/** @type {HTMLFormElement | null} */
let pressed = null;

// The second click of a double click can land after the page has moved on.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail > 1 && event.target instanceof Element && event.target.closest("form button")) event.preventDefault();
  },
  true,
);

document.addEventListener("input", ({ target }) => {
  if (!isControl(target)) return;
  const echo = target.form?.dataset.echo;
  // Another attacker may need another target, which is marked among the cards.
  if (echo && target.name === "word") void refresh();
  else if (target.form && echo) void load(`${echo}?${fieldsOf(target.form)}`);
  else edited.add(target);
  if (target.id === "line") void suggest(target.value);
});

let byPointer = false;
document.addEventListener("pointerdown", () => (byPointer = true));
document.addEventListener("keydown", () => (byPointer = false));

document.addEventListener("change", ({ target }) => {
  if (!isControl(target)) return;
  // A select that kept the focus would swallow the shortcuts.
  if (byPointer && target instanceof HTMLSelectElement && target.form?.id === "attack") target.blur();
  if (target.form?.hasAttribute("data-auto") || target.hasAttribute("data-submit")) target.form?.requestSubmit();
  if (target instanceof HTMLInputElement && target.dataset.upload) {
    upload(target.dataset.upload, [...(target.files ?? [])]);
    target.value = "";
  }
});

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  const { load: part, open } = /** @type {HTMLElement | null} */ (target.closest("[data-load], [data-open]"))?.dataset ?? {};
  if (part) void load(part);
  if (open) {
    byId("sheet").replaceChildren();
    void load((dialogAddress = open)).then(() => dialog.showModal());
  }
  if (!target.closest("button, label, a")) target.closest(".card")?.querySelector("input")?.click();
  if (target instanceof HTMLDialogElement) target.close();
  if (target.id === "print") window.print();
  if (target.id === "theme") {
    const { dataset } = document.documentElement;
    const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    localStorage.setItem("theme", (dataset.theme = isDark ? "light" : "dark"));
  }
});
dialog.addEventListener("close", () => document.body.append(byId("toast")));

/**
 * @param {string} address
 * @param {File[]} files
 */
function upload(address, files) {
  for (const file of files) {
    queue(async () => {
      const query = new URLSearchParams(address.split("?")[1]);
      query.set("n", new URLSearchParams(location.search).get("n") ?? query.get("n") ?? "");
      query.set("name", file.name);
      if (await post(`${address.split("?")[0]}?${query}`, file)) await refresh();
    });
  }
}

for (const kind of /** @type {const} */ (["dragover", "drop"])) {
  document.addEventListener(kind, (event) => {
    const address = document.getElementById("upload")?.dataset.upload;
    if (!address) return;
    event.preventDefault();
    if (kind === "drop") upload(address, [...(event.dataTransfer?.files ?? [])]);
  });
}

/** @type {string[]} */
const typedLines = [];
let recalled = 0;

/**
 * @param {string} line
 * @returns {Promise<{ before: string, words: string[] }>}
 */
async function suggest(line) {
  const found = await (await fetch(`/complete?${new URLSearchParams({ line })}`)).json();
  if (/** @type {HTMLInputElement} */ (byId("line")).value === line) {
    byId("suggestions").textContent = line ? found.words.slice(0, 10).join("  ") : "";
  }
  return found;
}

/**
 * @param {HTMLInputElement} bar
 * @param {KeyboardEvent} event
 */
async function commandKey(bar, event) {
  if (event.key === "Enter") byId("suggestions").textContent = "";
  if (event.key === "ArrowUp" || event.key === "ArrowDown") {
    event.preventDefault();
    recalled = Math.min(Math.max(recalled + (event.key === "ArrowUp" ? -1 : 1), 0), typedLines.length);
    bar.value = typedLines[recalled] ?? "";
    edited.add(bar);
  }
  // With nothing to complete, Tab moves on as it does everywhere.
  if (event.key === "Tab" && !event.shiftKey && bar.value && !bar.value.endsWith(" ")) {
    event.preventDefault();
    const line = bar.value;
    const { before, words } = await suggest(line);
    let shared = words[0] ?? "";
    while (!words.every((word) => word.startsWith(shared))) shared = shared.slice(0, -1);
    if (bar.value !== line || (before + shared).length < line.length) return;
    bar.value = before + shared + (words.length === 1 ? " " : "");
    await suggest(bar.value);
  }
}

/** @param {number} step */
function changeTarget(step) {
  const cards = [...document.querySelectorAll("#cast .card:not(.up, .out)")];
  const radios = cards.map((card) => /** @type {HTMLInputElement} */ (card.querySelector("input")));
  radios.at((radios.findIndex((radio) => radio.checked) + step) % radios.length)?.click();
}

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (target instanceof HTMLInputElement && target.id === "line") void commandKey(target, event);
  if (key === "Escape" && isControl(target)) target.blur();
  // No answer has a letter in it, so the shortcuts work from there too.
  const isAnswer = target instanceof HTMLInputElement && target.id === "answer" && /^[a-z]$/i.test(key);
  const isTyping = isControl(target) && !["radio", "checkbox"].includes(target.type) && !isAnswer;
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey || event.repeat || dialog.open || report.open) return;
  if (key === "[" || key === "]") changeTarget(key === "]" ? 1 : -1);
  const control = [...document.querySelectorAll("[data-key]")].find((one) => one.getAttribute("data-key") === key.toLowerCase());
  if (!(control instanceof HTMLElement)) return;
  event.preventDefault();
  if (control instanceof HTMLInputElement) control.focus();
  else control.click();
});

/** What the server last said of the campaign. */
let heard = { revision: -1, forecasts: -1 };

/** Redraws if the campaign has moved on, unless something on its way will. */
function catchUp() {
  const { dataset, classList } = byId("main");
  if (!busy && heard.revision > Number(dataset.revision) && !classList.contains("still")) void refresh();
}

function connect() {
  const socket = new WebSocket(`ws://${location.host}${document.body.dataset.live}`);
  let silence = 0;
  const cutOff = () => {
    socket.onclose = socket.onmessage = null;
    socket.close();
    clearTimeout(silence);
    byId("offline").hidden = false;
    setTimeout(connect, 500);
  };
  socket.onclose = cutOff;
  socket.onmessage = ({ data }) => {
    byId("offline").hidden = true;
    clearTimeout(silence);
    silence = window.setTimeout(cutOff, 25000);
    const news = data ? JSON.parse(data) : {};
    if (news.html) draw(news.html);
    if (news.revision === undefined) return;
    if (news.forecasts !== heard.forecasts && byId("forecast")) void load("/forecast");
    heard = news;
    catchUp();
  };
}

connect();
loadLazyParts();
focusQuestion();
