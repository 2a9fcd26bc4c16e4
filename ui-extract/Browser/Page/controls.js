// Finds what a user can operate, and operates it.

const { elements, parentOf, shownText, tidy } = vetsc;

const CONTROL = `button, a, summary, iframe, input:is([type=submit], [type=button], [type=image]),
  [role=button], [role=link], [role=tab], [role=menuitem], [role=option], [role=switch], [role=combobox]`;
const FIELD = 'label, select, textarea, input';
const HEADING = 'h1, h2, h3, h4, h5, h6, legend, [role=heading]';
const PRESSES = ['pointerdown', 'mousedown', 'pointerup', 'mouseup'];
/** How many controls of one shape are tried: the rest are rows of a list. */
const MOST_ALIKE = 6;

/** @type {WeakSet<EventTarget>} */
const listening = new WeakSet();
vetsc.watch(EventTarget.prototype, 'addEventListener', (target, type) => {
  if (target instanceof Element && (type === 'click' || PRESSES.includes(type))) listening.add(target);
});

/** @type {Map<string, HTMLElement>} */
let listed = new Map();

/** Whether it leads away from the app, or to a file. @type {(element: Element) => boolean} */
function leaves(element) {
  const url = URL.parse(element.getAttribute(element.matches('iframe') ? 'src' : 'href') ?? '', document.baseURI);
  if (element.matches('iframe')) return !element.src || url?.origin !== location.origin;
  return element.matches('[download]') || (url?.origin !== location.origin && url?.protocol !== 'javascript:');
}

/** @type {(element: Element) => boolean} */
const pointsAt = (element) => getComputedStyle(element).cursor === 'pointer';

/** @type {(element: Element) => boolean} */
function isControl(element) {
  if (element.matches(CONTROL)) return !leaves(element) && !element.matches('[type=reset]');
  // A form without a button is sent with the Enter key.
  if (element.matches('form')) return !element.querySelector(CONTROL);
  // A box of controls listens on their behalf.
  const listens = (listening.has(element) || element.onclick) && !element.querySelector(CONTROL);
  if (!listens && (!pointsAt(element) || pointsAt(parentOf(element)))) return false;
  return !element.matches(FIELD) && !element.closest(CONTROL);
}

/** @type {(element: HTMLElement) => string} */
function textOf(element) {
  const texts = [
    shownText(element),
    element.value,
    element.ariaLabel,
    element.title,
    element.querySelector('img')?.alt,
  ];
  return tidy(texts.find((text) => text?.trim?.()) ?? '');
}

/** Without the numbers and addresses that vary with the state. @type {(text: string) => string} */
const general = (text) => text.replace(/0x[\da-f.…]+|\d[\d.,]*/gi, '#').toWellFormed();

/** @type {() => string} */
const route = () => location.pathname + (location.hash.length > 2 ? location.hash : '');

/** What stays the same when the page renders the control again. @type {(element: HTMLElement, heading: string, form: string) => string} */
function shapeOf(element, heading, form) {
  const label = textOf(element) || element.outerHTML.slice(0, 200);
  const link = element.getAttribute('href') ?? element.getAttribute('src') ?? '';
  if (/^(?!#!?$|javascript:)./.test(link)) return general(`${label}|${link}`);
  const surroundings = element.closest('nav, header, summary, [role=tablist]') ? [] : [route(), heading, form];
  return general([label, element.localName, element.id, ...surroundings].join('|'));
}

/** `view` changes when something comes on show or goes. @type {() => { view: string, controls: { key: string, label: string, disabled: boolean }[] }} */
function list() {
  listed = new Map();
  const counts = new Map();
  let heading = '';
  const rendered = elements();
  const formShape = vetsc.formShapes(rendered);
  for (const element of rendered) {
    if (element.matches(HEADING)) heading = textOf(element);
    if (!isControl(element) || !element.checkVisibility({ visibilityProperty: true })) continue;
    const shape = shapeOf(element, heading, formShape(element));
    counts.set(shape, (counts.get(shape) ?? 0) + 1);
    if (counts.get(shape) <= MOST_ALIKE) listed.set(`${shape}|${counts.get(shape)}`, element);
  }
  const controls = [...listed].map(([key, element]) => ({
    key,
    label: textOf(element),
    disabled: element.matches(':disabled, [aria-disabled=true]'),
  }));
  return { view: [route(), rendered.length, shownText(document.body)?.length, ...listed.keys()].join(), controls };
}

/**
 * The control and its page as they are now, since operating it changes both.
 * @type {(element: Element, label: string) => object}
 */
const describe = (element, label) => ({
  label,
  identity: general(`${route()}|${label}`),
  route: route(),
  html: vetsc.snapshot(element),
  entries: vetsc.entriesNear(element),
});

/** Operates a control of the last list. @type {(key: string) => object | undefined} */
function operate(key) {
  const element = listed.get(key);
  if (!element?.isConnected) return undefined;
  const description = describe(element, textOf(element));
  for (const opener of [element, element.form]) opener?.removeAttribute('target');
  vetsc.allow(1000);
  if (element.matches('iframe')) location.assign(element.src);
  else if (element.matches('form')) element.requestSubmit();
  else
    for (const type of [...PRESSES, 'click'])
      element.dispatchEvent(
        new PointerEvent(type, { bubbles: true, cancelable: true, composed: true, pointerType: 'mouse', view: window }),
      );
  return description;
}

/** Makes the next visit a first one. @type {() => void} */
function forget() {
  localStorage.clear();
  sessionStorage.clear();
}

Object.assign(vetsc, { describe, forget, list, operate });
