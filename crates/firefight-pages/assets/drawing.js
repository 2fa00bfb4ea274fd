// Asks for the parts of the page, and draws them.
import { edited, isControl, redraw } from "./morph.js";
import { attackFields, byId, dialog, fieldsOf, revision, toast, whileBusy } from "./page.js";

/**
 * The request on its way for each part of the page. An older one's answer is dropped.
 * @type {Map<string, Promise<void>>}
 */
const latest = new Map();
let dialogAddress = "";
/** The last forecast that the server sent, which can arrive before the page that it is for. */
let forecast = { revision: -1, html: "" };

/** @param {string} html */
export function draw(html) {
  const before = questionId();
  redraw(html);
  markTarget();
  followRename();
  const question = questionId();
  const isTyping = isControl(document.activeElement) && edited.has(document.activeElement);
  if (question && question !== before && !isTyping) {
    dialog.close();
    focusQuestion();
  }
}

/** A player's page has their name in its frame too. */
function followRename() {
  const name = byId("main").dataset.whose;
  const shown = document.getElementById("whose");
  if (!name || !shown || shown.textContent === name) return;
  shown.textContent = name;
  document.title = `${name} · Firefight`;
}

function questionId() {
  return document.querySelector("[id^=question-]")?.id;
}

export function focusQuestion() {
  /** @type {HTMLElement | null} */ (document.querySelector("[data-focus]"))?.focus();
}

/** @param {{ revision: number, html: string }} fresh */
export function offerForecast(fresh) {
  forecast = fresh;
  drawForecast();
}

function drawForecast() {
  if (forecast.html && String(forecast.revision) === revision()) redraw(forecast.html);
}

/**
 * What the campaign last held must not go on showing.
 * @param {string} text Why it cannot be read.
 */
function showFault(text) {
  const notice = document.createElement("p");
  Object.assign(notice, { className: "notice", role: "alert", textContent: text });
  byId("main").replaceChildren(notice);
  byId("main").className = "page";
  dialog.close();
}

/**
 * Redraws a part of the page. It is done once the part is current, even if it was overtaken.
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

/** @param {URLSearchParams} attack What the attack form is to hold. */
export function pageAddress(attack) {
  const query = new URLSearchParams([...new URLSearchParams(location.search), ...attack]);
  return `${location.pathname}?${query}`;
}

/** @param {URLSearchParams} [attack] What the attack form is to hold. */
export async function refresh(attack = attackFields()) {
  latest.delete("/attack");
  await load(pageAddress(attack), "main");
  await drawTheRest();
}

/** @param {string} html The whole page, which is newer than any that is on its way. */
export async function drawPage(html) {
  latest.delete("/attack");
  latest.delete("main");
  draw(html);
  await drawTheRest();
}

async function drawTheRest() {
  loadLazyParts();
  drawForecast();
  if (dialog.open) await load(dialogAddress);
}

export function loadLazyParts() {
  for (const part of document.querySelectorAll("[data-lazy]")) {
    const address = new URL(part.getAttribute("data-lazy") ?? "", location.href);
    const form = document.forms.namedItem(part.getAttribute("data-reads") ?? "");
    for (const [name, value] of fieldsOf(form)) address.searchParams.set(name, value);
    void load(address.pathname + address.search);
  }
}

/** @param {string} address */
export function openDialog(address) {
  dialogAddress = address;
  byId("sheet").replaceChildren();
  void whileBusy(load(address).then(() => dialog.showModal()));
}

/** @param {URLSearchParams} fields What the attack form is to hold. */
export function showAttack(fields) {
  markTarget();
  // A whole page that is on its way would put the old form back.
  void whileBusy(latest.has("main") ? refresh(fields) : load(`/attack?${fields}`));
}

/** The attack form alone holds the target. The cards only show it, and change it. */
export function targetChoice() {
  return /** @type {HTMLSelectElement | null} */ (document.getElementById("target"));
}

export function markTarget() {
  const choice = targetChoice();
  const target = choice?.value;
  const options = choice && !choice.disabled ? [...choice.options] : [];
  const offered = new Set(options.map((option) => option.value));
  for (const radio of document.getElementById("cast")?.querySelectorAll("input") ?? []) {
    const isTarget = radio.value === target;
    if (radio.checked !== isTarget) radio.checked = isTarget;
    radio.toggleAttribute("disabled", !offered.has(radio.value));
  }
}
