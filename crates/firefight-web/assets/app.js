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
/**
 * The request on its way for each part of the page. An older one's answer is dropped.
 * @type {Map<string, Promise<void>>}
 */
const latest = new Map();
let sending = Promise.resolve();
/** How many commands are queued. */
let queued = 0;
/** How many things the reader is waiting for: commands, and redrawing. */
let awaited = 0;

/** @param {Promise<void>} work The page is busy until it is done. */
async function whileBusy(work) {
  awaited += 1;
  document.body.setAttribute("aria-busy", "true");
  await work.catch(console.error);
  awaited -= 1;
  document.body.setAttribute("aria-busy", String(awaited > 0));
}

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
  markTarget();
  const isTyping = isControl(document.activeElement) && edited.has(document.activeElement);
  const question = document.querySelector("[id^=question-]")?.id;
  if (question && question !== asking && !isTyping) {
    dialog.close();
    focusQuestion();
  }
}

/** @param {string} text Why the campaign cannot be read. What it last held must not go on showing. */
function showFault(text) {
  const notice = Object.assign(document.createElement("p"), { className: "notice", role: "alert", textContent: text });
  byId("main").replaceChildren(notice);
  byId("main").className = "page";
  dialog.close();
}

function focusQuestion() {
  /** @type {HTMLElement | null} */ (document.querySelector("[data-focus]"))?.focus();
}

/**
 * Redraws a part of the page. It is done once the part is current, even if a later request has overtaken it.
 * @param {string} address
 * @param {string} [part]
 * @returns {Promise<void>}
 */
function load(address, part = address.split("?")[0]) {
  /** @type {Promise<void>} */
  const loading = fetch(address)
    .then(async (response) => ({ status: response.status, text: await response.text() }))
    .catch(() => null)
    .then((answer) => {
      if (latest.get(part) !== loading) return latest.get(part);
      latest.delete(part);
      if (!answer) return;
      if (answer.status === 200) draw(answer.text);
      else if (answer.status >= 500 && part === "main") showFault(answer.text);
      else toast(answer.text, true);
    });
  latest.set(part, loading);
  return loading;
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} [submitter]
 * @returns {URLSearchParams}
 */
function fieldsOf(form, submitter = null) {
  const fields = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
  if (submitter instanceof HTMLButtonElement && submitter.name) fields.set(submitter.name, submitter.value);
  if (submitter?.hasAttribute("data-alone")) {
    for (const box of form.querySelectorAll("input")) if (box.type !== "hidden") fields.delete(box.name);
  }
  return fields;
}

function attackFields() {
  const form = document.forms.namedItem("attack");
  return form ? fieldsOf(form) : new URLSearchParams();
}

/** The attack form alone holds the target. The cards only show it, and change it. */
function targetChoice() {
  return /** @type {HTMLSelectElement | null} */ (document.getElementById("target"));
}

function markTarget() {
  const choice = targetChoice();
  const offered = new Set(choice && !choice.disabled ? [...choice.options].map((option) => option.value) : []);
  for (const radio of document.getElementById("cast")?.querySelectorAll("input") ?? []) {
    radio.checked = radio.value === choice?.value;
    radio.disabled = !offered.has(radio.value);
  }
}

/** @param {URLSearchParams} fields What the attack form is to hold. */
function showAttack(fields) {
  markTarget();
  // A whole page that is on its way would put the old form back.
  void whileBusy(latest.has("main") ? refresh(fields) : load(`/attack?${fields}`));
}

function loadLazyParts() {
  for (const part of document.querySelectorAll("[data-lazy]")) {
    const address = new URL(part.getAttribute("data-lazy") ?? "", location.href);
    const form = document.forms.namedItem(part.getAttribute("data-reads") ?? "");
    for (const [name, value] of form ? fieldsOf(form) : []) address.searchParams.set(name, value);
    void load(address.pathname + address.search);
  }
}

/** @param {URLSearchParams} [attack] What the attack form is to hold. */
async function refresh(attack = attackFields()) {
  const query = new URLSearchParams([...new URLSearchParams(location.search), ...attack]);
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

function revision() {
  return byId("main").dataset.revision ?? "";
}

/**
 * Reads a form as it is now, and gives the job of sending that.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} submitter
 * @returns {() => Promise<void>}
 */
function readForm(form, submitter) {
  const address = form.getAttribute("action") ?? "";
  const fields = fieldsOf(form, submitter);
  const sent = [...form.elements].filter(isControl).map((control) => ({ control, value: control.value }));
  const isAttack = form.id === "attack";
  const closes = form.closest("[data-closes]") !== null;
  // An attack or an answer is for the fight as it was shown, and is refused if an earlier command moves it on.
  const shown = form.closest("[data-as-shown]") ? revision() : null;
  return async () => {
    fields.set("revision", shown ?? revision());
    const reply = await post(address, fields);
    for (const { control, value } of sent) if (reply && control.value === value) edited.delete(control);
    if (reply && closes) dialog.close();
    const attack = attackFields();
    if (reply && isAttack) attack.set("made", "yes");
    if (revision()) await refresh(attack);
  };
}

/** @param {() => Promise<void>} work Runs after all that was sent before it. */
function queue(work) {
  queued += 1;
  sending = sending.then(work).catch(console.error).finally(() => {
    queued -= 1;
    catchUp();
  });
  void whileBusy(sending);
}

/** The last thing sent that is not to be sent twice. */
let pressed = "";

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!(form instanceof HTMLFormElement) || form.getAttribute("method") !== "post") return;
  event.preventDefault();
  // Each press of Undo is a step, and a field that saves itself always does. Those are read when their turn comes.
  if (form.closest("[data-steps], [data-auto]")) {
    return queue(async () => (submitter?.matches(":disabled") ? undefined : readForm(form, submitter)()));
  }
  const press = `${form.getAttribute("action")}?${fieldsOf(form, submitter)}`;
  const isSlip = queued > 0 && press === pressed;
  const warning = form.closest("[data-confirm]")?.getAttribute("data-confirm");
  if (isSlip || (warning && !confirm(warning))) return;
  pressed = press;
  if (form.id === "bar") recalled = typedLines.push(/** @type {HTMLInputElement} */ (byId("line")).value);
  queue(readForm(form, submitter));
});

// The second click of a double click can land after the page has moved on.
document.addEventListener(
  "click",
  (event) => {
    const button = event.target instanceof Element ? event.target.closest("form button") : null;
    if (event.detail > 1 && button && !button.closest("[data-steps]")) event.preventDefault();
  },
  true,
);

document.addEventListener("input", ({ target }) => {
  if (!isControl(target)) return;
  const choice = target.closest("#cast") && targetChoice();
  if (choice) choice.value = target.value;
  if (choice || target.form?.id === "attack") showAttack(attackFields());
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
  if (target.form?.id && document.querySelector(`[data-reads="${CSS.escape(target.form.id)}"]`)) loadLazyParts();
  if (target instanceof HTMLInputElement && target.dataset.upload) {
    upload(target.dataset.upload, [...(target.files ?? [])]);
    target.value = "";
  }
});

document.addEventListener("click", ({ target, detail, defaultPrevented }) => {
  if (!(target instanceof Element) || defaultPrevented) return;
  const { attack, open } = /** @type {HTMLElement | null} */ (target.closest("[data-attack], [data-open]"))?.dataset ?? {};
  if (attack !== undefined) showAttack(new URLSearchParams(attack));
  if (open) {
    byId("sheet").replaceChildren();
    void whileBusy(load((dialogAddress = open)).then(() => dialog.showModal()));
  }
  if (!target.closest("button, label, a")) target.closest(".card")?.querySelector("input")?.click();
  if (target instanceof HTMLDialogElement && detail < 2) target.close();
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
  /** @type {HTMLInputElement[]} */
  const radios = Array.from(document.querySelectorAll("#cast .card:not(.out) input:enabled"));
  const now = radios.findIndex((radio) => radio.checked);
  radios.at(now < 0 ? Math.min(step, 0) : (now + step) % radios.length)?.click();
}

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (target instanceof HTMLInputElement && target.id === "line") void commandKey(target, event);
  if (key === "Escape" && isControl(target)) target.blur();
  // No answer has a letter in it, so the shortcuts work from there too.
  const isAnswer = target instanceof HTMLInputElement && target.closest(".question") && /^[a-z]$/i.test(key);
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
let heard = { revision: -1, file: 0, forecasts: -1 };
/** Which file the page was drawn from. Another may have any revision. */
let drawnFrom = 0;

/** Redraws if the campaign has moved on, unless something on its way will. */
function catchUp() {
  const { dataset, classList } = byId("main");
  const isBehind = heard.revision > Number(dataset.revision) || heard.file !== drawnFrom;
  if (!isBehind || queued || classList.contains("still")) return;
  drawnFrom = heard.file;
  void whileBusy(refresh());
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
markTarget();
loadLazyParts();
focusQuestion();
