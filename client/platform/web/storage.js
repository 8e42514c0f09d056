// What lasts in the browser: players' keys, and the cache of the server's files.

const cacheFolder = "/cache";
// The whole cache is read at the start, so it holds no more than one game can have.
const maxCacheBytes = 256 * 1024 * 1024;
const maxKeyBytes = 4096;

/**
 * Without IndexedDB, the folder lasts as long as the page.
 * @param {Client} client
 * @returns {Promise<void>}
 */
export async function mountCache({ FS, IDBFS }) {
  FS.mkdir(cacheFolder);
  FS.mount(IDBFS, { autoPersist: true }, cacheFolder);
  await new Promise((done) => FS.syncfs(true, done));
  const files = FS.readdir(cacheFolder)
    .filter((name) => !name.startsWith("."))
    .map((name) => `${cacheFolder}/${name}`)
    .sort((one, other) => Number(FS.stat(other).mtime) - Number(FS.stat(one).mtime));
  let bytes = 0;
  for (const file of files) {
    bytes += FS.stat(file).size;
    if (bytes > maxCacheBytes) FS.unlink(file);
  }
}

/**
 * @param {string} name In local storage.
 * @returns {void}
 */
export function exportKey(name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([localStorage.getItem(name) ?? ""], { type: "application/octet-stream" }));
  link.download = name.slice(name.lastIndexOf("/") + 1);
  link.click();
}

/**
 * @param {string} name In local storage.
 * @param {File} file
 * @param {Client} client
 * @returns {Promise<void>}
 */
async function storeKey(name, file, client) {
  const text = file.size <= maxKeyBytes ? await file.text() : "";
  if (!client.ccall("patina_is_key", "boolean", ["string"], [text])) {
    return alert(`${file.name} is not a Patina key, or is damaged.`);
  }
  const present = localStorage.getItem(name);
  const question =
    "This name already has another key here. Unless you have saved it, its character is lost. Replace it?";
  if (present !== null && present !== text && !confirm(question)) return;
  localStorage.setItem(name, text);
  alert("The key is loaded.");
}

/**
 * @param {string} name In local storage.
 * @param {Client} client
 * @returns {void}
 */
export function importKey(name, client) {
  const input = document.createElement("input");
  input.type = "file";
  input.accept = ".key";
  input.onchange = () => {
    const file = input.files?.[0];
    if (file) storeKey(name, file, client).catch((error) => alert(`The key is not loaded: ${error}`));
  };
  input.click();
}
