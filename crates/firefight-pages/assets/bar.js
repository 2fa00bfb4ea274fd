// The command bar's completion and history.
import { edited } from "./morph.js";
import { byId } from "./page.js";

const MOST_SUGGESTED = 10;

/** @type {string[]} */
const typedLines = [];
let recalled = 0;

function bar() {
  return /** @type {HTMLInputElement} */ (byId("line"));
}

export function rememberLine() {
  recalled = typedLines.push(bar().value);
}

/**
 * Shows the words that could finish the line.
 * @returns {Promise<{ before: string, words: string[] }>}
 */
export async function suggest() {
  const line = bar().value;
  const response = await fetch(`/complete?${new URLSearchParams({ line })}`);
  const found = await response.json();
  if (bar().value === line) {
    byId("suggestions").textContent = line ? found.words.slice(0, MOST_SUGGESTED).join("  ") : "";
  }
  return found;
}

/** @param {number} step */
function recall(step) {
  recalled = Math.min(Math.max(recalled + step, 0), typedLines.length);
  bar().value = typedLines[recalled] ?? "";
  edited.add(bar());
}

async function complete() {
  const line = bar().value;
  const { before, words } = await suggest();
  let shared = words[0] ?? "";
  while (!words.every((word) => word.startsWith(shared))) shared = shared.slice(0, -1);
  if (bar().value !== line || (before + shared).length < line.length) return;
  bar().value = before + shared + (words.length === 1 ? " " : "");
  await suggest();
}

/** @param {KeyboardEvent} event */
export function pressInBar(event) {
  if (event.key === "Enter") byId("suggestions").textContent = "";
  if (event.key === "ArrowUp" || event.key === "ArrowDown") {
    event.preventDefault();
    recall(event.key === "ArrowUp" ? -1 : 1);
  }
  // With nothing to complete, Tab moves on as it does everywhere.
  const isInWord = bar().value !== "" && !bar().value.endsWith(" ");
  if (event.key === "Tab" && !event.shiftKey && isInWord) {
    event.preventDefault();
    void complete();
  }
}
