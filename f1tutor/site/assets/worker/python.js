// Starts Python. The first visit does that from the packs, and stores an image of it.
// Later visits start from the image, several times sooner.

const EMPTY_ZIP = new Uint8Array([0x50, 0x4b, 5, 6, ...Array(18).fill(0)]);
const PROGRAMS = {
  "pyodide.asm.wasm": "application/wasm",
  "pyodide.asm.mjs": "text/javascript",
  "pyodide.mjs": "text/javascript",
};

// `compiled` is the binary, if the page could compile it meanwhile.
async function startPython({ root, packs, library, isServed }, compiled, counted) {
  const addresses = Object.keys(PROGRAMS).map((name) => new URL(`${packs.python.path}?started=${name}`, root));
  const edition = encodeURIComponent(packs.pyodide.path + packs.python.path);
  // A browser keeps the machine code of programs that come through offline.js, and of no others.
  const copy = (address) => inStore(root, async (store) => URL.createObjectURL(await (await store.match(address)).blob()));
  const resumed = await withImage(root, "read-only", async (file) => {
    const image = readImage(file, edition);
    return boot(root, library, isServed ? addresses : await Promise.all(addresses.map(copy)), image, compiled);
  }).catch(() => null);
  if (resumed) return resumed;
  const opened = await Promise.all([packs.pyodide, packs.python].map((pack) => openPack(root, pack, counted)));
  const files = new Map(opened.flatMap((pack) => [...pack]));
  const blobs = Object.entries(PROGRAMS).map(([name, type]) => new Blob([files.get(name)], { type }));
  const pyodide = await boot(root, library, blobs.map(URL.createObjectURL), { files, restore: (module) => module });
  const imported = pyodide.runPython("import gc; gc.disable(); from f1tutor.site.runtime import start; host = start.warm_up(); start.imported_files()");
  for (const path of [...Object.keys(PROGRAMS), ...imported.split("\n")]) files.delete(path);
  await inStore(root, async (store) => {
    await Promise.all(blobs.map((blob, i) => store.put(addresses[i], new Response(blob))));
    await withImage(root, "readwrite", (file) => writeImage(file, pyodide, files, edition));
  });
  return pyodide;
}

// Pyodide would wrap each of some 270 functions of OpenGL, at a cost, in case they are called.
function withoutGraphics(imports) {
  const nothing = new WebAssembly.Global({ value: "i32", mutable: true });
  const get = (functions, name) => (name.startsWith("emscripten_gl") ? nothing : functions[name]);
  return { ...imports, "GOT.func": new Proxy(imports["GOT.func"], { get }) };
}

async function boot(root, library, [binary, ...scripts], { files, restore }, compiled = null) {
  const compiling = Promise.resolve(compiled).then((module) => module ?? WebAssembly.compileStreaming(download(binary)));
  const [module, loader, { loadPyodide }] = await Promise.all([compiling, ...scripts.map((address) => import(address))]);
  // Pyodide asks for its binary and its library, which are here. From now on Python can fetch nothing.
  self.fetch = async () => new Response(EMPTY_ZIP);
  WebAssembly.instantiateStreaming = async (_, imports) => ({ module, instance: await WebAssembly.instantiate(module, withoutGraphics(imports)) });
  const header = files.get("header")?.slice(); // a copy, as it must start on a whole word
  return loadPyodide({
    indexURL: root,
    lockFileContents: JSON.parse(new TextDecoder().decode(files.get("lock.json"))),
    env: { PYTHONPATH: library },
    fsInit: (FS) => install(FS, [...files].filter(([path]) => path.includes("/"))),
    createPyodideModule: async (settings) => restore(await loader.default(settings)),
    ...(header ? { _loadSnapshot: header } : { _makeSnapshot: true }),
  });
}
