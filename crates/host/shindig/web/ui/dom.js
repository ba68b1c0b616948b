/**
 * @typedef {Record<string, any>} Props
 * @typedef {Sketch | Node | string | number | boolean | null | undefined} Leaf
 * @typedef {Leaf | Children} Child
 * @typedef {{ [index: number]: Child, length: number }} Children
 */

const SVG = "http://www.w3.org/2000/svg";
/** A person changes these, so their attributes would soon say nothing. */
const LIVE = ["value", "checked"];

/** @type {WeakMap<Node, { id: string, props: Props }>} */
const drawn = new WeakMap();

/** An element that has yet to be drawn. */
export class Sketch {
  /** @param {string} tag @param {Props} props @param {Child[]} children */
  constructor(tag, props, children) {
    this.tag = tag;
    this.props = props;
    this.children = children;
  }
}

/**
 * Describes an element for {@link render}. Strings always become text, never markup.
 * @param {string} selector a tag and its classes, such as `button.primary`
 * @param {Props | null} [props]
 * @param {Child[]} children
 */
export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  const names = [classes, props?.class].flat().filter(Boolean).join(" ");
  return new Sketch(tag || "div", { ...props, class: names || undefined }, children);
}

/**
 * As {@link h}, but makes the element now, to be kept: a canvas, say.
 * @param {string} selector
 * @param {Props | null} [props]
 * @param {Child[]} children
 * @returns {any}
 */
export function el(selector, props, ...children) {
  const holder = document.createElement("div");
  render(holder, h(selector, props, ...children));
  return holder.removeChild(/** @type {Node} */ (holder.firstChild));
}

/**
 * Makes `parent` hold `children`, changing only what differs, so that focus, typing, scrolling and
 * animations carry on. An element is known by its `key`, or else by its place.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function render(parent, ...children) {
  const focused = document.activeElement;
  fill(parent, children);
  // Moving an element within a list takes its focus away.
  if (focused instanceof HTMLElement && document.activeElement === document.body) {
    focused.focus({ preventScroll: true });
  }
}

/** Where to put what must lie over everything. A modal dialog covers the page, and makes it inert. */
export const topLayer = () =>
  [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;

/** @param {Element} parent @param {Child[]} children */
function fill(parent, children) {
  const old = new Map([...parent.childNodes].map((node) => [drawn.get(node)?.id, node]));
  const nodes = leaves(children, "").map(([leaf, place]) => {
    if (leaf instanceof Node) return leaf;
    const id = leaf instanceof Sketch ? identify(leaf, place) : place;
    const node = old.get(id);
    old.delete(id);
    return leaf instanceof Sketch
      ? drawElement(leaf, id, parent, /** @type {Element | undefined} */ (node))
      : drawText(String(leaf), id, node);
  });
  const kept = new Set(nodes);
  for (const node of [...parent.childNodes]) if (!kept.has(node)) node.remove();
  /** @type {Node | null} */
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** @param {Sketch} sketch @param {string} place */
function identify({ tag, props }, place) {
  return props.key === undefined ? `${tag}@${place}` : `${tag}#${props.key}`;
}

/**
 * An absent child keeps its place, so its coming and going does not disturb its neighbours.
 * @param {Child} child
 * @param {string} place
 * @returns {[Leaf, string][]}
 */
function leaves(child, place) {
  if (Array.isArray(child)) return child.flatMap((one, index) => leaves(one, `${place}.${index}`));
  const isAbsent = child === null || child === undefined || typeof child === "boolean";
  return isAbsent ? [] : [[/** @type {Leaf} */ (child), place]];
}

/** @param {string} text @param {string} id @param {Node} node */
function drawText(text, id, node = document.createTextNode("")) {
  if (node.nodeValue !== text) node.nodeValue = text;
  drawn.set(node, { id, props: {} });
  return node;
}

/** @param {Sketch} sketch @param {string} id @param {Element} parent @param {Element} [old] */
function drawElement({ tag, props, children }, id, parent, old) {
  const isSvg = tag === "svg" || parent.namespaceURI === SVG;
  const element = old ?? (isSvg ? document.createElementNS(SVG, tag) : document.createElement(tag));
  const before = drawn.get(element)?.props ?? {};
  drawn.set(element, { id, props });
  const changed = Object.keys({ ...before, ...props }).filter((key) => props[key] !== before[key]);
  for (const name of changed.filter((name) => !LIVE.includes(name))) {
    setProp(element, name, props[name], before[name]);
  }
  // A custom element draws its own inside.
  if (!tag.includes("-")) fill(element, children);
  // Last, because a value must fit the limits or options just set.
  for (const name of changed.filter((name) => LIVE.includes(name))) {
    const value = props[name] ?? "";
    // Setting what was just typed would disturb a phone's keyboard in mid-word.
    if (!old || Reflect.get(element, name) !== value) Object.assign(element, { [name]: value });
  }
  if (!old && props.ref) queueMicrotask(() => props.ref(element));
  return element;
}

/** @param {Element} element @param {string} name @param {any} value @param {any} before */
function setProp(element, name, value, before) {
  if (name === "key" || name === "ref") return;
  if (name.startsWith("on")) {
    element.removeEventListener(name.slice(2), before || null);
    element.addEventListener(name.slice(2), value || null);
  } else if (name.startsWith(".")) {
    Object.assign(element, { [name.slice(1)]: value });
  } else if (name === "style") {
    const { style } = /** @type {HTMLElement} */ (element);
    for (const key in { ...before, ...value }) style.setProperty(key, value?.[key] ?? null);
  } else if (name.startsWith("aria-") && typeof value === "boolean") {
    element.setAttribute(name, String(value));
  } else if (value === false || value === null || value === undefined) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, value === true ? "" : value);
  }
}
