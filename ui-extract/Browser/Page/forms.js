// Fills in forms. Each field gets a value of its own, so that an argument of a
// transaction can be traced to the field that it came from.

const { elements, parentOf, shownText, tidy } = vetsc;

const FIELD = 'select, textarea, input:not([type=submit], [type=button], [type=image], [type=reset], [type=hidden])';
const GROUP = 'form, dialog, [role=dialog]';
const CHOICE = 'select, [type=checkbox], [type=radio]';
// No product of one of these and a unit of time or of ether is another's.
const PRIMES = [7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47];
const DAY = 86_400_000;

/** Fields that are left alone: chosen once, or refusing every value. @type {WeakSet<Element>} */
const settled = new WeakSet();
/** @type {WeakSet<Element>} */
const typed = new WeakSet();

/** @type {(field: HTMLInputElement) => string} */
function labelOf(field) {
  const texts = [
    shownText(field.labels?.[0]),
    field.ariaLabel,
    field.placeholder,
    shownText(field.previousElementSibling),
    field.name,
    field.id,
  ];
  return tidy(texts.find((text) => text?.trim()) ?? '');
}

/**
 * Gives each control the fields of its form, or else of the nearest box that has any.
 * @type {(rendered: Element[]) => (control: Element) => HTMLInputElement[]}
 */
function fieldFinder(rendered) {
  /** @type {Map<Element, HTMLInputElement[]>} */
  const boxes = new Map();
  const outward = (element) => (element.matches(GROUP) ? undefined : parentOf(element));
  for (const field of rendered.filter((element) => element.matches(FIELD)))
    for (let box = field; box; box = outward(box)) boxes.set(box, [...(boxes.get(box) ?? []), field]);
  return (control) => {
    let box = control;
    while (box && !boxes.has(box)) box = outward(box);
    return boxes.get(box) ?? [];
  };
}

/** A page may check more than its markup says, so `vetsc.round` varies the size. @type {(hint: string, prime: number) => number} */
function numberFor(hint, prime) {
  if (/\b(id|index|candidate|proposal|choice|option)\b|#/.test(hint)) return (vetsc.round + 1) % 2;
  // What is created has to outlast the exploration.
  if (/duration|seconds|period/.test(hint) && !/days|hours|minutes/.test(hint)) return prime * 10_000;
  return [prime, prime * 1000, 1][vetsc.round % 3];
}

/** Values to try, the likeliest first. @type {(field: HTMLInputElement, position: number) => string[]} */
function candidatesFor(field, position) {
  const hint = `${labelOf(field)} ${field.name} ${field.placeholder}`.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase();
  const prime = PRIMES[position % PRIMES.length];
  const number = numberFor(hint, prime);
  const date = new Date(vetsc.startTime + prime * (/start|open|begin/.test(hint) ? 60_000 : DAY)).toISOString();
  const byType = {
    date: date.slice(0, 10),
    'datetime-local': date.slice(0, 16),
    month: date.slice(0, 7),
    time: date.slice(11, 16),
    email: 'alice@example.invalid',
    url: 'https://example.invalid/',
  };
  const isAddress = /address|recipient|account|wallet|beneficiary|spender|delegate|\bto\b\W*$|\b0x/.test(hint);
  const isTime = /timestamp|unix|epoch/.test(hint);
  const step = Number(field.step) || 1;
  return [
    byType[field.type],
    isAddress && vetsc.otherAccount,
    isTime && Math.floor(Date.parse(date) / 1000),
    number,
    Number(field.min) + step * prime,
    Number(field.min) + step,
    field.min,
    field.max,
    field.placeholder,
    String(number).padEnd(field.minLength, '0'),
    vetsc.otherAccount,
    `0x${'1'.repeat(64)}`,
    ...['sample', 'Sample', 'SAMPLE', 'ABC'].map((word) => word.padEnd(field.minLength, word.at(-1))),
  ]
    .filter((value) => value || value === 0)
    .map(String);
}

/** Bypasses the setter that React installs, which would hide the change. @type {(field: HTMLInputElement, value: string) => void} */
function setValue(field, value) {
  Reflect.set(Object.getPrototypeOf(field), 'value', value, field);
}

/** @type {(field: HTMLInputElement, value: string) => boolean} */
function accepts(field, value) {
  setValue(field, value);
  const fits = value.length >= field.minLength && (field.maxLength < 0 || value.length <= field.maxLength);
  return fits && field.value !== '' && (field.validity.valid || field.validity.customError);
}

/** @type {(field: Element) => void} */
function announceChange(field) {
  for (const type of ['input', 'keyup', 'change', 'focusout', 'blur'])
    field.dispatchEvent(new Event(type, { bubbles: type !== 'blur', composed: true }));
}

/** @type {(field: HTMLInputElement, position: number) => void} */
function type(field, position) {
  if (field.type === 'file') {
    const upload = new DataTransfer();
    upload.items.add(new File(['sample'], 'sample.png', { type: 'image/png' }));
    field.files = upload.files;
  } else {
    candidatesFor(field, position).some((value) => accepts(field, value));
  }
  announceChange(field);
  typed.add(field);
  if (!field.value) settled.add(field);
}

/** @type {(field: HTMLInputElement | HTMLSelectElement, fields: HTMLInputElement[]) => void} */
function choose(field, fields) {
  const ofThisRound = (options) => options[vetsc.round % options.length];
  const group = field.type === 'radio' ? fields.filter(({ name }) => name === field.name) : [field];
  for (const member of group) settled.add(member);
  if (field instanceof HTMLSelectElement) {
    setValue(field, ofThisRound([...field.options].filter(({ value, disabled }) => value && !disabled))?.value ?? '');
    announceChange(field);
  } else if (!ofThisRound(group).checked) {
    ofThisRound(group).click();
  }
}

/**
 * Types into each empty field, or else makes one choice. A choice may send a
 * transaction itself, so it is described as a click is.
 * @type {() => object | null} null when there is nothing left to fill
 */
function fill() {
  const fields = elements().filter((element) => element.matches(FIELD));
  const open = fields.filter((field) => !settled.has(field) && !field.disabled && !field.readOnly);
  const isBlank = (field) => !field.value || (!typed.has(field) && Number(field.value) === 0);
  const blanks = open.filter((field) => !field.matches(CHOICE) && isBlank(field));
  const choice = open.find((field) => field.matches(CHOICE));
  vetsc.allow(1000);
  for (const field of blanks) type(field, fields.indexOf(field));
  if (blanks.length) return {};
  if (!choice) return null;
  const description = vetsc.describe(choice, labelOf(choice));
  choose(choice, fields);
  return description;
}

/** What the fields near `control` hold; a date as milliseconds. @type {(control: Element) => { label: string, value: string }[]} */
const entriesNear = (control) =>
  fieldFinder(elements())(control)
    .filter((field) => field.type !== 'radio' || field.checked)
    .map((field) => ({
      label: labelOf(field),
      value: field.type.startsWith('date') ? String(Date.parse(field.value)) : tidy(field.value),
    }));

/** What decides the meaning of a button, besides its text. @type {(rendered: Element[]) => (control: Element) => string} */
function formShapes(rendered) {
  const fieldsNear = fieldFinder(rendered);
  const shapeOf = (field) => (field.matches('select, [type=radio]:checked') ? field.value : labelOf(field));
  return (control) => fieldsNear(control).map(shapeOf).join();
}

Object.assign(vetsc, { entriesNear, fill, formShapes });
