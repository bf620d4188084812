// The page's line to Python, which runs in a worker. The scripts in this folder are joined, in
// order, to those of the screens.

const byId = (id) => document.getElementById(id);
const ROOT = new URL(document.body.dataset.root, location.href).href;
const RUNTIME = JSON.parse(byId("f1-runtime").textContent);

const unanswered = [];
const showers = []; // for each mounted screen, what takes its states
let worker = null;

// A browser that refuses storage throws at the mere mention of them.
function offlineWorkers() {
  try {
    return navigator.serviceWorker;
  } catch {
    return null;
  }
}

// Resolves once what the call changed is stored, or the page has said that it is not.
function callPython(...call) {
  worker ??= startWorker();
  worker.postMessage(call);
  return new Promise((resolve, reject) => unanswered.push({ resolve, reject }));
}

function startWorker() {
  const started = new Worker(new URL(RUNTIME.worker, ROOT), { type: "module" });
  const isServed = Boolean(offlineWorkers()?.controller);
  started.postMessage({ ...RUNTIME, root: ROOT, isServed });
  sendBinary(started, isServed).catch(() => started.postMessage(null));
  started.onerror = () => showFailure("A part of the site could not be loaded. Check your connection, and that this browser is up to date.");
  started.onmessage = ({ data: { loaded, failure, answers, nextVisit } }) => {
    if (failure) showFailure(failure);
    else if (answers) takeAnswers(JSON.parse(answers));
    else if (nextVisit) keepCard("localStorage", JSON.parse(nextVisit));
    else showLoading(loaded);
  };
  showLoading(0);
  return started;
}

// The worker is the busier thread, so the page compiles the binary that an earlier visit stored.
async function sendBinary(started, isServed) {
  const address = new URL(`${RUNTIME.packs.python.path}?started=pyodide.asm.wasm`, ROOT);
  started.postMessage(isServed ? await WebAssembly.compileStreaming(fetch(address)) : null);
}

function takeAnswers({ results, states, isStored, isPlanned }) {
  if (!isPlanned) keepCard("localStorage", null);
  byId("f1-loading").hidden = true;
  byId("f1-unsaved").hidden = isStored;
  for (const [place, state] of Object.entries(states)) showers[place](state);
  for (const { value, error } of results) {
    const { resolve, reject } = unanswered.shift();
    if (error) reject(new Error(error));
    else resolve(value);
  }
  if (!("ready" in document.body.dataset)) {
    document.body.dataset.ready = "";
    remembered("localStorage", "visited", true);
    keepOffline();
  }
}

// The last tenth of the bar stands for starting Python.
function showLoading(share) {
  byId("f1-loading").hidden = !byId("f1-broken").hidden;
  byId("f1-loading").querySelector("progress").value = 0.9 * share;
}

function showFailure(cause) {
  byId("f1-loading").hidden = true;
  byId("f1-broken").hidden = false;
  byId("f1-broken").firstChild.textContent = `The tutor cannot mark answers. ${cause.trim().split("\n").at(-1)}`;
}

for (const button of document.querySelectorAll("[data-reload]")) button.addEventListener("click", () => location.reload());
