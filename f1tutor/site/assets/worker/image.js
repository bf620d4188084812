// Keeps an image of the started Python, which holds nothing of the student's. It is in the browser's
// own file system, as only from there can it be read straight into Python's memory.
// Four numbers come first: the size of a pack of files, and the edges of the memory that follows it.

const PREFACE = 4 * Uint32Array.BYTES_PER_ELEMENT;

// It fails if the browser has no such files, or while another tab is writing this one.
async function withImage(root, mode, use) {
  const folder = await navigator.storage.getDirectory();
  const entry = await folder.getFileHandle(`f1tutor ${encodeURIComponent(root)}`, { create: true });
  const file = await entry.createSyncAccessHandle({ mode });
  try {
    return await use(file);
  } finally {
    file.close();
  }
}

// All but the stack, which is empty.
const usedMemory = (module, [low, base, top]) => [module.HEAPU8.subarray(0, low), module.HEAPU8.subarray(base, top)];

function writeImage(file, pyodide, files, edition) {
  const module = pyodide._module;
  const header = pyodide.makeMemorySnapshot().subarray(0, -module.HEAP8.length);
  const pack = repack(new Map([...files, ["header", header], [edition, new Uint8Array()]]));
  const edges = [module._emscripten_stack_get_end(), module._emscripten_stack_get_base(), module._sbrk(0)];
  file.truncate(0);
  let at = PREFACE;
  for (const bytes of [...pack, ...usedMemory(module, edges)]) at += whole(bytes, file.write(bytes, { at }));
  file.flush(); // the numbers go last, so an image that was cut short has none
  file.write(new Uint32Array([pack.reduce((size, bytes) => size + bytes.length, 0), ...edges]), { at: 0 });
}

// Its files, and what puts its memory into a new Python.
function readImage(file, edition) {
  let at = 0;
  const read = (bytes) => ((at += whole(bytes, file.read(bytes, { at }))), bytes);
  const [size, ...edges] = read(new Uint32Array(4));
  const files = unpack(read(new Uint8Array(size)));
  if (!files.has(edition)) throw new Error("The image is of another edition.");
  function restore(module) {
    if (edges.at(-1) > module.HEAPU8.length) module.growMemory(edges.at(-1));
    usedMemory(module, edges).forEach(read);
    return module;
  }
  return { files, restore };
}

function whole(bytes, moved) {
  if (moved !== bytes.byteLength) throw new Error("The image is not whole.");
  return moved;
}
