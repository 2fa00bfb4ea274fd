// What each click and key does. No script knows a rule: the server draws everything.
import { pressInBar, rememberLine, suggest } from "./bar.js";
import {
  focusQuestion,
  loadLazyParts,
  markTarget,
  openDialog,
  showAttack,
  targetChoice,
} from "./drawing.js";
import { connect } from "./feed.js";
import { edited, isControl, markTouched } from "./morph.js";
import { attackFields, byId, dialog, fieldsOf, report } from "./page.js";
import { send, upload } from "./sending.js";

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!(form instanceof HTMLFormElement) || form.getAttribute("method") !== "post") return;
  event.preventDefault();
  if (send(form, submitter) && form.id === "bar") rememberLine();
});

/**
 * The second click of a double click can land after the page has moved on.
 * @param {MouseEvent} event
 */
function ignoreSecondClick(event) {
  const button = event.target instanceof Element ? event.target.closest("form button") : null;
  if (event.detail > 1 && button && !button.closest("[data-steps]")) event.preventDefault();
}

document.addEventListener("click", ignoreSecondClick, { capture: true });

/** @param {HTMLFormElement} form The Analyse page's, whose Chart box shows what it will chart. */
function showUsualMeasure(form) {
  const fields = fieldsOf(form);
  const subject = fields.get("attacker") ? "attack" : "fight";
  const keys = fields.getAll("vary").every((key) => key.trim()) ? 2 : 1;
  const box = byId("measure");
  box.setAttribute("placeholder", box.getAttribute(`data-${subject}-${keys}`) ?? "");
}

document.addEventListener("input", ({ target }) => {
  if (!isControl(target)) return;
  markTouched(target);
  const choice = target.closest("#cast") && targetChoice();
  if (choice) choice.value = target.value;
  if (choice || target.form?.id === "attack") showAttack(attackFields());
  else edited.add(target);
  if (target.id === "line") void suggest();
  if (target.form?.id === "question") showUsualMeasure(target.form);
});

let byPointer = false;
document.addEventListener("pointerdown", () => (byPointer = true));
document.addEventListener("keydown", () => (byPointer = false));

document.addEventListener("change", ({ target }) => {
  if (!isControl(target)) return;
  const { form } = target;
  // A select that kept the focus would swallow the shortcuts.
  if (byPointer && target instanceof HTMLSelectElement && form?.id === "attack") target.blur();
  if (form?.hasAttribute("data-auto") || target.hasAttribute("data-submit")) form?.requestSubmit();
  if (form?.id && document.querySelector(`[data-reads="${CSS.escape(form.id)}"]`)) loadLazyParts();
  if (target instanceof HTMLInputElement && target.dataset.upload) {
    upload(target.dataset.upload, target.files);
    target.value = "";
  }
});

function switchTheme() {
  const { dataset } = document.documentElement;
  const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
  const isDark = dataset.theme ? dataset.theme === "dark" : prefersDark;
  dataset.theme = isDark ? "light" : "dark";
  localStorage.setItem("theme", dataset.theme);
}

document.addEventListener("click", ({ target, detail, defaultPrevented }) => {
  if (!(target instanceof Element) || defaultPrevented) return;
  const attack = target.closest("[data-attack]")?.getAttribute("data-attack");
  if (typeof attack === "string") showAttack(new URLSearchParams(attack));
  const address = target.closest("[data-open]")?.getAttribute("data-open");
  if (address) openDialog(address);
  if (!target.closest("button, label, a")) target.closest(".card")?.querySelector("input")?.click();
  if (target instanceof HTMLDialogElement && detail < 2) target.close();
  if (target.id === "print") window.print();
  if (target.id === "theme") switchTheme();
});

for (const kind of /** @type {const} */ (["dragover", "drop"])) {
  document.addEventListener(kind, (event) => {
    const address = document.getElementById("upload")?.dataset.upload;
    if (!address) return;
    event.preventDefault();
    if (kind === "drop") upload(address, event.dataTransfer?.files);
  });
}

/** @param {number} step */
function changeTarget(step) {
  /** @type {HTMLInputElement[]} */
  const radios = Array.from(document.querySelectorAll("#cast .card:not(.out) input:enabled"));
  const now = radios.findIndex((radio) => radio.checked);
  radios.at(now < 0 ? Math.min(step, 0) : (now + step) % radios.length)?.click();
}

/** @param {KeyboardEvent} event */
function isShortcut({ target, key, ctrlKey, metaKey, altKey, repeat }) {
  if (ctrlKey || metaKey || altKey || repeat || dialog.open || report.open) return false;
  if (!isControl(target) || ["radio", "checkbox"].includes(target.type)) return true;
  // No answer has a letter in it, so the shortcuts work from there too.
  return target.closest(".question") !== null && /^[a-z]$/i.test(key);
}

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (isControl(target) && target.id === "line") pressInBar(event);
  if (isControl(target) && key === "Escape") target.blur();
  if (!isShortcut(event)) return;
  if (key === "[" || key === "]") changeTarget(key === "]" ? 1 : -1);
  const control = document.querySelector(`[data-key="${CSS.escape(key.toLowerCase())}"]`);
  if (!(control instanceof HTMLElement)) return;
  event.preventDefault();
  // A step that is on its way may enable this one, which is looked at again in its turn.
  const step = control.closest("[data-steps]") && control.closest("form");
  if (step) send(step, control);
  else if (control instanceof HTMLInputElement) control.focus();
  else control.click();
});

connect();
markTarget();
loadLazyParts();
focusQuestion();
