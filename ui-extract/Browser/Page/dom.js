// The document as a user sees it: shadow trees included, hidden parts left out.

/** @type {WeakMap<Element, ShadowRoot>} Closed ones too. */
const shadows = new WeakMap();
const attachShadow = Element.prototype.attachShadow;
Element.prototype.attachShadow = function (options) {
  shadows.set(this, attachShadow.call(this, options));
  return shadows.get(this);
};

const UNSEEN = /^(script|style|template|noscript|link|meta|path)$/;
const VOID = /^(area|br|col|embed|hr|img|input|source|track|wbr)$/;
const MOST_HTML = 1 << 20;

/** @type {(element: Element) => Node[]} */
function childrenOf(element) {
  const children = element.assignedNodes?.() ?? [];
  if (children.length) return children;
  // Several times faster than going through `childNodes`.
  for (let child = (shadows.get(element) ?? element).firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/** @type {(element: Element) => Element | undefined} */
const parentOf = (element) => element.assignedSlot ?? element.parentElement ?? element.parentNode?.host;

/** Whether it or its content may be on show. @type {(node: Node) => boolean} */
function isRendered(node) {
  if (!(node instanceof Element) || UNSEEN.test(node.localName)) return false;
  // Styled check boxes and uploads hide the real one behind its label.
  if (node.checkVisibility() || node.labels?.[0]?.checkVisibility()) return true;
  return getComputedStyle(node).display === 'contents';
}

/** In the order of the page. @type {(root?: Element, found?: Element[]) => Element[]} */
function elements(root = document.body, found = []) {
  for (const child of root ? childrenOf(root).filter(isRendered) : []) {
    found.push(child);
    elements(child, found);
  }
  return found;
}

/** @type {(text: string) => string} */
const tidy = (text) => text.replace(/\s+/g, ' ').trim().slice(0, 200).toWellFormed();

/** @type {(element?: HTMLElement) => string | undefined} */
// biome-ignore lint/performance/useDomNodeTextContent: hidden text is no part of a label
const shownText = (element) => element?.innerText;

/** Braces too, which the reader would take for a template's. @type {(text: string) => string} */
const escapeHtml = (text) => text.replace(/[&<>"{]/g, (character) => `&#${character.charCodeAt(0)};`);

/** @type {(node: Node, target: Element) => string} */
function serialise(node, target) {
  if (node instanceof Text) return escapeHtml(node.data);
  if (!isRendered(node)) return '';
  const tag = node.localName;
  const attributes = node
    .getAttributeNames()
    .map((name) => ({ name, value: node.getAttribute(name) ?? '' }))
    .filter(({ name, value }) => value.length <= 200 && !/^(on|style$|data-vetsc)/.test(name))
    .map(({ name, value }) => ` ${name}="${escapeHtml(value)}"`);
  const start = `<${tag}${attributes.join('')}${node === target ? ' data-vetsc="operated"' : ''}>`;
  const content = childrenOf(node).map((child) => serialise(child, target));
  return VOID.test(tag) ? start : `${start}${content.join('')}</${tag}>`;
}

/** The page's HTML, or as much around `target` as fits, with `target` marked. @type {(target: Element) => string} */
function snapshot(target) {
  const ancestors = [];
  for (let element = target; element && element !== document.documentElement; element = parentOf(element))
    ancestors.unshift(element);
  for (const ancestor of ancestors) {
    const html = serialise(ancestor, target);
    if (html.length <= MOST_HTML) return `<title>${escapeHtml(document.title)}</title>${html}`.toWellFormed();
  }
  return '';
}

Object.assign(vetsc, { elements, parentOf, shownText, snapshot, tidy });
