// Sends forms and files, one at a time and in order.
import { drawPage, pageAddress, refresh } from "./drawing.js";
import { edited, isControl } from "./morph.js";
import { attackFields, dialog, fieldsOf, revision, showReport, toast, whileBusy } from "./page.js";

/** @typedef {{ say?: string, report?: string, go?: string, page?: string }} Reply */

const UNREACHABLE = "The table cannot be reached. Check the log before you try again.";

let sending = Promise.resolve();
let queued = 0;
/** The last thing sent that is not to be sent twice. */
let pressed = "";

/** Fires `idle` whenever the last thing in the queue is done. */
export const outbox = new EventTarget();

export function isSending() {
  return queued > 0;
}

/** @param {() => Promise<void>} work Runs after all that was sent before it. */
function queue(work) {
  queued += 1;
  sending = sending
    .then(work)
    .catch(console.error)
    .finally(() => {
      queued -= 1;
      if (!queued) outbox.dispatchEvent(new Event("idle"));
    });
  void whileBusy(sending);
}

/**
 * @param {string} address
 * @param {BodyInit} body
 * @param {() => void} [ifRefused] It is not called if the server could not be reached.
 * @returns {Promise<Reply | null>} Nothing, if it was not done.
 */
async function post(address, body, ifRefused) {
  const response = await fetch(address, { method: "POST", body }).catch(() => null);
  if (!response?.ok) {
    toast((await response?.text()) ?? UNREACHABLE, true);
    if (response) ifRefused?.();
    return null;
  }
  /** @type {Reply} */
  const reply = await response.json();
  toast(reply.say ?? "");
  if (reply.report) showReport(reply.report);
  if (reply.go?.split("?")[0] === location.pathname) history.replaceState(null, "", reply.go);
  else if (reply.go) location.assign(reply.go);
  return reply;
}

/** @param {boolean} isMade Whether the attack in the form has been made. */
function nextAttackFields(isMade) {
  const fields = attackFields();
  if (isMade) fields.set("made", "yes");
  return fields;
}

/** @param {import("./morph.js").Control} control */
function contentOf(control) {
  const isCheckbox = control instanceof HTMLInputElement && control.type === "checkbox";
  return isCheckbox ? control.checked : control.value;
}

/** @typedef {{ control: import("./morph.js").Control, content: string | boolean }} Sent */

/** @param {Sent[]} sent The server may draw these again, unless they have been changed since. */
function release(sent) {
  for (const { control, content } of sent) {
    if (contentOf(control) === content) edited.delete(control);
  }
}

/**
 * A refused value in a field that saves itself would look saved. A long text stays, to be mended.
 * @param {Sent} sent
 */
function mustShowWhatIsSaved({ control }) {
  return control.form?.hasAttribute("data-auto") && !(control instanceof HTMLTextAreaElement);
}

/**
 * Enter both changes a field and submits its form, and the second finds nothing left to save.
 * @param {HTMLFormElement} form
 */
function isSaved(form) {
  return form.hasAttribute("data-auto") && ![...form.elements].some((it) => edited.has(it));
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
  const controls = [...form.elements].filter(isControl);
  const sent = controls.map((control) => ({ control, content: contentOf(control) }));
  const isAttack = form.id === "attack";
  const closesDialog = form.closest("[data-closes]") !== null;
  // An attack or an answer is for the fight as shown, and is refused if that has moved on.
  const revisionShown = form.closest("[data-as-shown]") ? revision() : null;
  return async () => {
    // The page to show next comes with the reply, which saves a round trip.
    const expected = pageAddress(nextAttackFields(isAttack));
    fields.set("then", expected);
    fields.set("revision", revisionShown ?? revision());
    const reply = await post(address, fields, () => release(sent.filter(mustShowWhatIsSaved)));
    if (reply) {
      release(sent);
      if (closesDialog) dialog.close();
    }
    if (!revision()) return;
    const attack = nextAttackFields(isAttack && reply !== null);
    if (reply?.page && pageAddress(attack) === expected) await drawPage(reply.page);
    else await refresh(attack);
  };
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} submitter
 * @returns {boolean} Whether it will be sent.
 */
export function send(form, submitter) {
  // Each press of Undo is a step, and a field always saves itself. Both are read in their turn.
  if (form.closest("[data-steps], [data-auto]")) {
    queue(async () => {
      if (!submitter?.matches(":disabled") && !isSaved(form)) await readForm(form, submitter)();
    });
    return true;
  }
  const press = `${form.getAttribute("action")}?${fieldsOf(form, submitter)}`;
  const isSlip = isSending() && press === pressed;
  const warning = form.closest("[data-confirm]")?.getAttribute("data-confirm");
  if (isSlip || (warning && !confirm(warning))) return false;
  pressed = press;
  queue(readForm(form, submitter));
  return true;
}

/**
 * @param {string} address
 * @param {FileList | null | undefined} files
 */
export function upload(address, files) {
  for (const file of files ?? []) {
    queue(async () => {
      const target = new URL(address, location.href);
      // An earlier file may have opened another draft.
      const draft = new URLSearchParams(location.search).get("n");
      if (draft) target.searchParams.set("n", draft);
      target.searchParams.set("name", file.name);
      if (await post(target.href, file)) await refresh();
    });
  }
}
