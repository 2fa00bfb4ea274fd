// Changes a page to match fresh markup, touching only what differs and never what someone is typing.

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

/**
 * Controls that have been changed and not yet sent.
 * @type {WeakSet<EventTarget>}
 */
export const edited = new WeakSet();

/**
 * @param {unknown} node
 * @returns {node is Control}
 */
export function isControl(node) {
  return node instanceof HTMLInputElement || node instanceof HTMLSelectElement || node instanceof HTMLTextAreaElement;
}

/**
 * @param {Node} node
 * @returns {string}
 */
function idOf(node) {
  return node instanceof Element ? (node.getAttribute("id") ?? "") : "";
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function morphAttributes(old, fresh) {
  // Whether working is unfolded is the reader's business.
  for (const name of old.getAttributeNames().filter((name) => name !== "open" && !fresh.hasAttribute(name))) {
    old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function morphChildren(old, fresh) {
  const named = new Map([...old.children].filter(idOf).map((child) => [idOf(child), child]));
  const wanted = new Set([...fresh.children].map(idOf));
  for (const [id, child] of named) if (!wanted.has(id)) child.remove();
  let place = old.firstChild;
  for (const child of [...fresh.childNodes]) {
    const fits = place && !idOf(place) && place.nodeName === child.nodeName;
    const match = idOf(child) ? named.get(idOf(child)) : fits ? place : null;
    if (match && match === place) {
      place = place.nextSibling;
    } else if (match) {
      // What stood before it goes, since moving an element would drop its focus.
      while (place && place !== match && !idOf(place)) {
        const gone = place;
        place = place.nextSibling;
        gone.remove();
      }
      if (place === match) place = match.nextSibling;
      else old.insertBefore(match, place);
    }
    if (match) morph(match, child);
    else old.insertBefore(child, place);
  }
  while (place) {
    const gone = place;
    place = place.nextSibling;
    gone.remove();
  }
}

/**
 * @param {Node} old
 * @param {Node} fresh
 */
export function morph(old, fresh) {
  if (!(old instanceof Element && fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.nodeName !== fresh.nodeName) return old.replaceWith(fresh);
  // The script fills these in itself. A lazy part stays until it is loaded again, unless it is now about something else.
  const isAwaited = old.hasAttribute("data-lazy") && old.getAttribute("data-lazy") === fresh.getAttribute("data-lazy");
  if (old.hasAttribute("data-own") || (isAwaited && old.isConnected && fresh.closest("main"))) return;
  if (!isControl(old) || !isControl(fresh)) {
    if (old.isEqualNode(fresh) && !old.querySelector("input, select, textarea")) return;
    morphAttributes(old, fresh);
    return morphChildren(old, fresh);
  }
  const isTyped = edited.has(old) && old.name === fresh.name;
  const value = isTyped ? old.value : fresh.value;
  const isSame = old.isEqualNode(fresh);
  if (!isSame) morphAttributes(old, fresh);
  if (old instanceof HTMLInputElement && fresh instanceof HTMLInputElement && !isTyped) old.checked = fresh.checked;
  if (!isSame) morphChildren(old, fresh);
  if (old.value !== value && old.type !== "file") old.value = value;
}
