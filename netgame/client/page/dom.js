// Screens describe the page anew each time, and `patch` changes only what differs, so that focus, scrolling and a
// finger on a button all survive. Text only ever becomes a text node.

/** @typedef {{tag: string, props: Record<string, any>, children: (Part | string)[]}} Part */
/** @typedef {Part | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | (Leaf | Leaf[])[]} Child */

const SVG = "http://www.w3.org/2000/svg";
/** @type {WeakMap<Node, Part>} */
const drawn = new WeakMap();

/**
 * @param {string} selector a tag and classes, such as "button.primary"
 * @param {Record<string, any>} props attributes, `on…` handlers, `style` as a map, `is` as a map of classes to
 *   whether they apply, and `key`, which makes a new element when it changes
 * @param {Child[]} children
 * @returns {Part}
 */
export function h(selector, { is = {}, ...props } = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const shown = children.flat(2).filter((child) => child || child === 0);
  return {
    tag: tag || "div",
    props: { ...props, class: [...classes, ...Object.keys(is).filter((name) => is[name])].join(" ") || null },
    children: shown.map((child) => (typeof child === "object" && child ? child : String(child))),
  };
}

/** @param {Element} parent @param {(Part | string)[]} parts */
export function patch(parent, parts) {
  const spare = [...parent.childNodes];
  const nodes = parts.map((part) => {
    const index = spare.findIndex((node) => fits(node, part));
    const node = index < 0 ? create(parent, part) : spare.splice(index, 1)[0];
    if (typeof part !== "string") update(/** @type {HTMLElement} */ (node), part);
    else if (node.textContent !== part) node.textContent = part;
    return node;
  });
  for (const node of spare) node.remove();
  nodes.forEach((node, index) => {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
}

/** @param {Node} node @param {Part | string} part */
function fits(node, part) {
  if (typeof part === "string") return node.nodeType === Node.TEXT_NODE;
  const old = drawn.get(node);
  return old !== undefined && identity(old) === identity(part);
}

/** @param {Part} part */
const identity = ({ tag, props }) => `${tag} ${props.key ?? props.class?.split(" ")[0]}`;

/** @param {Element} parent @param {Part | string} part */
function create(parent, part) {
  if (typeof part === "string") return document.createTextNode(part);
  const drawing = part.tag === "svg" || parent.namespaceURI === SVG;
  return drawing ? document.createElementNS(SVG, part.tag) : document.createElement(part.tag);
}

/** @param {HTMLElement} element @param {Part} part */
function update(element, part) {
  const old = drawn.get(element)?.props ?? {};
  drawn.set(element, part);
  for (const name of Object.keys({ ...old, ...part.props })) {
    const value = part.props[name];
    if (value === old[name] || name === "key") continue;
    if (name.startsWith("on")) Object.assign(element, { [name]: value ?? null });
    else if (name === "value") retype(/** @type {HTMLInputElement} */ (element), value);
    else if (name === "style") restyle(element, old.style, value);
    else if (value === false || value === null || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : value);
  }
  patch(element, part.children);
}

/** @param {HTMLElement} element @param {Record<string, string>} before @param {Record<string, string>} after */
function restyle(element, before = {}, after = {}) {
  for (const name of Object.keys({ ...before, ...after })) element.style.setProperty(name, after[name] ?? null);
}

/** Set a field's text. To set the same again would end a word that a phone's keyboard is composing.
 * @param {HTMLInputElement} field @param {string} text */
function retype(field, text) {
  if (field.value !== text) field.value = text;
}
