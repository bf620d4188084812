// Opens the packs, from this browser's store if they are there. offline.js shares that store.
// The scripts in this folder are joined into one module, after the xz decoder.

const { XzReadableStream } = self["xz-decompress"];
const PLAIN_FILE = 0o100666;
const download = self.fetch.bind(self);

// A browser may have no store, or a full one. Then every visit downloads.
async function inStore(root, use) {
  try {
    return await use(await caches.open(`f1tutor ${root}`));
  } catch {
    return undefined;
  }
}

// Each file's bytes, by its path. `packed` in engine.py describes the layout.
function unpack(bytes) {
  let end = bytes.indexOf("\n".charCodeAt(0)) + 1;
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return new Map(index.map(([name, size]) => [name, bytes.subarray(end, (end += size))]));
}

// The pieces of a pack, in order.
function repack(files) {
  const index = JSON.stringify([...files].map(([name, bytes]) => [name, bytes.length]));
  return [new TextEncoder().encode(`${index}\n`), ...files.values()];
}

// `counted` hears of each piece as it arrives. The pack is decoded meanwhile.
async function openPack(root, { path }, counted) {
  const address = new URL(path, root);
  const stored = await inStore(root, (store) => store.match(address));
  const response = stored ?? (await download(address).catch(() => null));
  if (!response?.ok) throw new Error("A part of the site could not be downloaded. Check your connection.");
  const pieces = [];
  const transform = (piece, onward) => {
    pieces.push(piece);
    counted(piece.length);
    onward.enqueue(piece);
  };
  const arriving = response.body.pipeThrough(new TransformStream({ transform }, {}, { highWaterMark: Infinity }));
  try {
    const files = unpack(new Uint8Array(await new Response(new XzReadableStream(arriving)).arrayBuffer()));
    if (!stored) await inStore(root, (store) => store.put(address, new Response(new Blob(pieces))));
    return files;
  } catch {
    await inStore(root, (store) => store.delete(address));
    throw new Error("A part of the site did not arrive whole. Check your connection.");
  }
}

// FS.writeFile would look up each of several hundred paths from the root.
function install(FS, files) {
  const folders = new Map();
  for (const [path, bytes] of files) {
    const [, folder, name] = `/${path}`.match(/(.*\/)(.+)/s);
    if (!folders.has(folder)) {
      FS.mkdirTree(folder);
      folders.set(folder, FS.lookupPath(folder).node);
    }
    const file = FS.filesystems.MEMFS.createNode(folders.get(folder), name, PLAIN_FILE, 0);
    Object.assign(file, { contents: bytes, usedBytes: bytes.length });
  }
}
