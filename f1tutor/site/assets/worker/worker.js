// Answers the page. Calls that come while Python is busy share the next transaction.

const waiting = [];
let wake = () => {};
const [PAUSE, LULL] = [150, 500]; // milliseconds

// Resolves once a call is waiting, or else after the patience, if there is one.
const called = (patience) =>
  new Promise((resolve) => {
    wake = resolve;
    if (waiting.length) resolve();
    else if (patience) setTimeout(resolve, patience);
  });

async function serve(settings, compiled) {
  const { root, packs, needsNumpy } = settings;
  const counter = (...names) => {
    const total = names.reduce((sum, name) => sum + packs[name].size, 0);
    let loaded = 0;
    return (size) => postMessage({ loaded: (loaded += size) / total });
  };
  const keeper = new Keeper(root);
  const pyodide = await startPython(settings, compiled, counter("pyodide", "python"));
  let numpy = null;
  const addNumpy = async () => install(pyodide.FS, await openPack(root, packs.numpy, counter("numpy")));
  const retryLater = () => (numpy = null); // the checker says that it is missing, and the rest goes on
  if (needsNumpy) await (numpy = addNumpy());
  const host = pyodide.runPython("start.configure(); host");
  const nextVisit = host.next_visit;
  for (let hasAnswered = false; ; hasAnswered = true) {
    // While the student reads, Python gets ready in short steps, with time for a call between them.
    if (hasAnswered && !nextVisit.is_planned) {
      await called(LULL);
      if (!waiting.length) postMessage({ nextVisit: nextVisit.plan() });
    }
    await called(PAUSE);
    while (!waiting.length) await called(host.rehearse() && PAUSE);
    const calls = waiting.splice(0);
    if (calls.some(([method, , name]) => method === "mount" && name === "checker")) await (numpy ??= addNumpy().catch(retryLater));
    postMessage({ answers: await answer(pyodide, host, keeper, calls) });
  }
}

async function answer(pyodide, host, keeper, calls) {
  let hasRun = false;

  function take(file) {
    const bytes = pyodide.toPy(file);
    host.take(bytes);
    bytes.destroy();
  }

  function run() {
    const bytes = host.run(JSON.stringify(calls));
    hasRun = true;
    const file = bytes?.toJs();
    bytes?.destroy();
    return file;
  }

  const isStored = await keeper.around(take, run);
  if (!hasRun) run();
  return host.answers(isStored);
}

onmessage = ({ data: settings }) => {
  const compiled = Promise.withResolvers();
  onmessageerror = () => compiled.resolve(null);
  onmessage = ({ data }) => {
    if (!Array.isArray(data)) return compiled.resolve(data);
    waiting.push(data);
    wake();
  };
  serve(settings, compiled.promise).catch((error) => postMessage({ failure: error.message ?? String(error) }));
};
