// The fixed parts of every page: its dialogs, its toast, and whether it is busy.

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

export const report = /** @type {HTMLDialogElement} */ (byId("report"));
export const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));

/** The revision of the campaign that the page shows. A player's page has none. */
export function revision() {
  return byId("main").dataset.revision ?? "";
}

/** How many things the reader is waiting for: commands, and redrawing. */
let awaited = 0;

/** @param {Promise<void>} work The page is busy until it is done. */
export async function whileBusy(work) {
  awaited += 1;
  document.body.ariaBusy = "true";
  await work.catch(console.error);
  awaited -= 1;
  document.body.ariaBusy = String(awaited > 0);
}

let toastTimer = 0;

/**
 * @param {string} text
 * @param {boolean} [isError]
 */
export function toast(text, isError = false) {
  const box = byId("toast");
  if (!text && !box.textContent) return;
  // A dialog covers everything outside itself.
  (dialog.open ? dialog : document.body).append(box);
  box.textContent = text;
  box.className = isError ? "error" : "";
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => (box.textContent = ""), 3000 + 60 * text.length);
}

dialog.addEventListener("close", () => document.body.append(byId("toast")));

/** @param {string} text */
export function showReport(text) {
  /** @type {HTMLElement} */ (report.querySelector("pre")).textContent = text;
  report.showModal();
}

/**
 * What a form would send.
 * @param {HTMLFormElement | null} form
 * @param {HTMLElement | null} [submitter]
 * @returns {URLSearchParams}
 */
export function fieldsOf(form, submitter = null) {
  const fields = new URLSearchParams();
  if (!form) return fields;
  for (const [name, value] of new FormData(form)) fields.append(name, String(value));
  if (submitter?.hasAttribute("data-alone")) {
    for (const box of form.querySelectorAll("input")) {
      if (box.type !== "hidden") fields.delete(box.name);
    }
  }
  if (submitter instanceof HTMLButtonElement && submitter.name) {
    fields.set(submitter.name, submitter.value);
  }
  return fields;
}

export function attackFields() {
  return fieldsOf(document.forms.namedItem("attack"));
}
