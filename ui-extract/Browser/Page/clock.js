// The page's clock, which shows the chain's time and moves only when the page
// has nothing else to do. A delay then costs no real time, and a slow machine
// sees what a fast one sees.
//
// Each script in this folder runs in a scope of its own, before the page's, and
// shares with the others through the object `vetsc`.

const realTimeout = setTimeout.bind(window);
const realFrame = requestAnimationFrame.bind(window);
const realPost = MessagePort.prototype.postMessage;

/** How often whatever repeats may run, in milliseconds. */
const SHORTEST_PERIOD = 100;
/** How long, in real milliseconds, one request may keep the page busy. */
const LONGEST_REQUEST = 5000;

/** @typedef {{ due: number, run: () => void, period?: number, nesting: number }} Timer */
/** @type {Map<number, Timer>} */
const timers = new Map();
/** @type {Set<Promise<unknown>>} */
const pending = new Set();
let elapsed = 0;
let horizon = 5000;
let lastId = 0;
let nesting = 0;
let messages = 0;

/** @type {(run: () => void, delay: number, period?: number) => number} */
function schedule(run, delay, period) {
  const wait = Math.max(Number(delay) || 0, nesting > 4 ? SHORTEST_PERIOD : 0);
  timers.set(++lastId, { due: elapsed + wait, run, period, nesting: nesting + 1 });
  return lastId;
}

/** @type {(handler: Function | string, values: unknown[]) => () => void} */
const callback = (handler, values) => (typeof handler === 'function' ? () => handler(...values) : Function(handler));

// Reading the clock moves it a little, or a loop that waits for it would hang.
/** @type {() => number} */
function readClock() {
  elapsed += 0.001;
  return elapsed;
}

/** @type {() => number} */
const now = () => Math.floor(vetsc.startTime + readClock());

window.setTimeout = (handler, delay, ...values) => schedule(callback(handler, values), delay);
window.setInterval = (handler, delay, ...values) => {
  const period = Math.max(Number(delay) || 0, SHORTEST_PERIOD);
  return schedule(callback(handler, values), period, period);
};
window.requestAnimationFrame = (handler) => schedule(() => handler(elapsed), SHORTEST_PERIOD);
window.requestIdleCallback = (handler) => schedule(() => handler({ timeRemaining: () => 50 }), SHORTEST_PERIOD);
for (const name of ['clearTimeout', 'clearInterval', 'cancelAnimationFrame', 'cancelIdleCallback'])
  window[name] = (id) => void timers.delete(id);
performance.now = readClock;
Date.now = now;
window.Date = new Proxy(Date, {
  construct: (target, values, subclass) => Reflect.construct(target, values.length ? values : [now()], subclass),
});

/** Keeps the page busy until `work` is done. @type {<T>(work: Promise<T>) => Promise<T>} */
function track(work) {
  const done = new Promise((resolve) => {
    work.then(resolve, resolve);
    realTimeout(resolve, LONGEST_REQUEST);
  }).then(() => pending.delete(done));
  pending.add(done);
  return work;
}

/** @type {(owner: object, names: string[]) => void} */
function trackMethods(owner, names) {
  for (const name of names) owner[name] = new Proxy(owner[name], { apply: (...call) => track(Reflect.apply(...call)) });
}

/** Calls `observe` before each call of a method. @type {(owner: object, name: string, observe: Function) => void} */
function watch(owner, name, observe) {
  owner[name] = new Proxy(owner[name], {
    apply(method, self, values) {
      observe(self, ...values);
      return Reflect.apply(method, self, values);
    },
  });
}

/** @type {(target: EventTarget, types: string[]) => Promise<Event>} */
const trackEvent = (target, types) =>
  track(Promise.race(types.map((type) => new Promise((resolve) => target.addEventListener(type, resolve)))));

trackMethods(window, ['fetch']);
trackMethods(Response.prototype, ['arrayBuffer', 'blob', 'json', 'text']);
trackMethods(Blob.prototype, ['arrayBuffer', 'text']);
trackMethods(ReadableStreamDefaultReader.prototype, ['read']);
trackMethods(WebAssembly, ['compile', 'instantiate', 'instantiateStreaming']);
if (isSecureContext) trackMethods(SubtleCrypto.prototype, ['digest']);
watch(XMLHttpRequest.prototype, 'send', (request) => trackEvent(request, ['loadend']));
for (const name of ['readAsArrayBuffer', 'readAsDataURL', 'readAsText'])
  watch(FileReader.prototype, name, (reader) => trackEvent(reader, ['loadend']));
// React schedules its rendering through a channel.
watch(MessagePort.prototype, 'postMessage', () => ++messages);

const channel = new MessageChannel();

/** Lets the tasks that are queued run, and those that they queue. @type {() => Promise<void>} */
async function drainTasks() {
  for (let calm = 0, turns = 0; calm < 4 && turns < 200; ++turns) {
    const before = messages;
    await new Promise((resolve) => {
      channel.port1.onmessage = resolve;
      realPost.call(channel.port2, null);
    });
    calm = messages === before ? calm + 1 : 0;
  }
}

/** Says whether there was one within the horizon. @type {() => boolean} */
function fireNextTimer() {
  let [id, next] = [0, { due: horizon }];
  for (const entry of timers) if (entry[1].due < next.due) [id, next] = entry;
  if (!id) return false;
  elapsed = Math.max(elapsed, next.due);
  if (next.period) next.due = elapsed + next.period;
  else timers.delete(id);
  nesting = next.nesting;
  try {
    next.run();
  } catch (error) {
    reportError(error);
  }
  nesting = 0;
  return true;
}

/** Skips to the end of each transition, and says whether there was one. @type {() => Promise<boolean>} */
async function finishAnimations() {
  const running = document
    .getAnimations()
    .filter(
      (animation) => animation.playState === 'running' && animation.effect.getComputedTiming().endTime < Infinity,
    );
  for (const animation of running) animation.finish();
  // Their events come with the next frame.
  if (running.length) await new Promise(realFrame);
  return running.length > 0;
}

/** Lets the page's next `time` milliseconds pass when it settles. @type {(time: number) => void} */
function allow(time) {
  horizon = Math.max(horizon, elapsed + time);
}

/**
 * Resolves when the page has nothing to do before the horizon, or after `limit` real milliseconds.
 * @type {(limit: number) => Promise<void>}
 */
async function settle(limit) {
  let isLate = false;
  const late = new Promise((resolve) => realTimeout(resolve, limit)).then(() => {
    isLate = true;
  });
  for (let turns = 0, animations = 0; turns < 1000 && !isLate; ++turns) {
    await drainTasks();
    if (pending.size) await Promise.race([Promise.all(pending), late]);
    else if (!fireNextTimer() && !(++animations <= 4 && (await finishAnimations()))) break;
  }
}

Object.assign(vetsc, { allow, settle, track, watch });
