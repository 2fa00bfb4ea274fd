// Changes a page to match fresh markup. It touches only what differs, and never what is typed.

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

/**
 * Controls that have been changed and not yet sent.
 * @type {WeakSet<EventTarget>}
 */
export const edited = new WeakSet();

/** An element that the server has marked with a digest. It holds no other with its tag. */
const REUSABLE = /<(\w+) data-digest="(\w+)".*?<\/\1>/gs;
const STUB = /<!--(\w+)-->/g;

/**
 * The markup that each stub of the present redrawing stands for, by its digest.
 * @type {Map<string, string>}
 */
const cut = new Map();

/**
 * What someone has changed no longer holds what its digest says.
 * @param {Control} control
 */
export function markTouched(control) {
  control.closest("[data-digest]")?.removeAttribute("data-digest");
}

/**
 * @param {unknown} node
 * @returns {node is Control}
 */
export function isControl(node) {
  return (
    node instanceof HTMLInputElement ||
    node instanceof HTMLSelectElement ||
    node instanceof HTMLTextAreaElement
  );
}

/**
 * Redraws the element that has the same id as the markup's `main`, or else as its first element.
 * Parsing is the slow part, so each element that the page already has is first cut down to a
 * stub, which is a comment that holds its digest.
 * @param {string} html
 */
export function redraw(html) {
  const held = new Set([...document.querySelectorAll("[data-digest]")].map(digestOf));
  cut.clear();
  const parsed = document.createElement("template");
  parsed.innerHTML = html.replace(REUSABLE, (element, _tag, digest) => {
    if (!held.has(digest)) return element;
    cut.set(digest, element);
    return `<!--${digest}-->`;
  });
  const fresh = parsed.content.getElementById("main") ?? parsed.content.firstElementChild;
  const old = fresh && document.getElementById(idOf(fresh));
  if (fresh && old) morph(old, fresh);
}

/**
 * A fresh node that is to go on the page, with any stubs written out. They stand for elements that
 * the page holds somewhere else.
 * @param {Node} fresh
 * @returns {Node}
 */
function whole(fresh) {
  const markup = fresh instanceof Element ? fresh.outerHTML : `<!--${fresh.nodeValue}-->`;
  if (fresh instanceof Text || !markup.includes("<!--")) return fresh;
  const parsed = document.createElement("template");
  parsed.innerHTML = markup.replace(STUB, (stub, digest) => cut.get(digest) ?? stub);
  return parsed.content;
}

/**
 * A form's fields hide its properties of the same names, so this reads the attribute.
 * @param {Node} node
 */
function idOf(node) {
  return node instanceof Element ? (node.getAttribute("id") ?? "") : "";
}

/** @param {Node} node */
function digestOf(node) {
  return node instanceof Element ? (node.getAttribute("data-digest") ?? "") : "";
}

/**
 * @param {Node} old
 * @param {Node} fresh
 */
function morph(old, fresh) {
  if (fresh instanceof Comment) return;
  if (!(old instanceof Element && fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.nodeName !== fresh.nodeName) return old.replaceWith(whole(fresh));
  if (isLeftToScript(old, fresh)) return;
  if (isControl(old) && isControl(fresh)) return morphControl(old, fresh);
  // What a control holds is not in its markup.
  if (old.isEqualNode(fresh) && !old.querySelector("input, select, textarea")) return;
  morphAttributes(old, fresh);
  morphChildren(old, fresh);
}

/**
 * A lazy part stays until it is loaded again, unless it is now about something else.
 * @param {Element} old
 * @param {Element} fresh
 */
function isLeftToScript(old, fresh) {
  const address = old.getAttribute("data-lazy");
  const isAwaited = address && address === fresh.getAttribute("data-lazy") && fresh.closest("main");
  return Boolean(isAwaited) || old.hasAttribute("data-own");
}

/**
 * @param {Control} old
 * @param {Control} fresh
 */
function morphControl(old, fresh) {
  const isTyped = edited.has(old) && old.name === fresh.name;
  const typed = old.value;
  const served = fresh.value;
  if (!old.isEqualNode(fresh)) {
    morphAttributes(old, fresh);
    morphChildren(old, fresh);
  }
  const value = isTyped ? typed : old instanceof HTMLSelectElement ? servedChoice(old) : served;
  if (old instanceof HTMLInputElement && fresh instanceof HTMLInputElement && !isTyped) {
    old.checked = fresh.checked;
  }
  if (old.value !== value && old.type !== "file") old.value = value;
}

/**
 * What a list's markup chooses. A fresh list cannot say, since its options may be stubs.
 * @param {HTMLSelectElement} list
 */
function servedChoice(list) {
  return (list.querySelector("option[selected]") ?? list.options[0])?.getAttribute("value") ?? "";
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function morphAttributes(old, fresh) {
  for (const name of old.getAttributeNames()) {
    // Whether working is unfolded is the reader's business.
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const name of fresh.getAttributeNames()) {
    const value = fresh.getAttribute(name) ?? "";
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

/**
 * The old child that each fresh one stands for, where a digest or an id says so.
 * @param {Element} old
 * @param {Node[]} children
 * @returns {Map<Node, Element>}
 */
function findTwins(old, children) {
  /** @type {Map<string, Element[]>} */
  const known = new Map();
  for (const child of old.children) {
    for (const key of [digestOf(child), idOf(child)]) {
      if (key) known.set(key, [...(known.get(key) ?? []), child]);
    }
  }
  const twins = new Map();
  for (const child of known.size ? children : []) {
    const twin = known.get(child instanceof Comment ? child.data : idOf(child))?.shift();
    if (twin) twins.set(child, twin);
  }
  return twins;
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function morphChildren(old, fresh) {
  const children = [...fresh.childNodes];
  const twins = findTwins(old, children);
  /** @type {Set<Node>} */
  const spokenFor = new Set(twins.values());
  for (const child of [...old.children]) {
    if (idOf(child) && !spokenFor.has(child)) child.remove();
  }
  let place = old.firstChild;
  for (const child of children) {
    const twin = twins.get(child);
    // What stands before a twin goes, since moving the twin would drop its focus.
    while (twin && place && !spokenFor.has(place)) place = removeAndStep(place);
    const fits = !idOf(child) && place?.nodeName === child.nodeName && !spokenFor.has(place);
    const match = twin ?? (fits ? place : null);
    if (match && match === place) place = match.nextSibling;
    else old.insertBefore(match ?? whole(child), place);
    if (match) morph(match, child);
  }
  while (place) place = removeAndStep(place);
}

/** @param {ChildNode} node */
function removeAndStep(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}
