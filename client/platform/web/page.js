// Loads the client, and gives it its turns.

import { Sockets } from "./sockets.js";
import { exportKey, importKey, mountCache } from "./storage.js";

// Reloading, full screen and the developer's tools stay the browser's.
const browserKeys = new Set(["F5", "F11", "F12"]);
// Controls and the network are served this often, however rarely a frame is drawn.
const pollMilliseconds = 8;

/** @type {(id: string) => HTMLElement} */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const canvas = /** @type {HTMLCanvasElement} */ (element("canvas"));
const progress = /** @type {HTMLProgressElement} */ (element("progress"));

/** @type {Client | undefined} Until it has started, and after it has failed. */
let running;
let hasFailed = false;
let lastTurnAt = 0;

/**
 * @param {string} sentence
 * @returns {void}
 */
function showFailure(sentence) {
  running = undefined;
  if (hasFailed) return;
  hasFailed = true;
  document.exitPointerLock();
  element("words").textContent = sentence;
  element("notice").hidden = element("again").hidden = false;
  element("again").onclick = () => location.reload();
  progress.hidden = true;
}

/**
 * @param {boolean} mayDraw
 * @returns {void}
 */
function turn(mayDraw) {
  lastTurnAt = performance.now();
  try {
    running?._patina_turn(mayDraw);
  } catch (error) {
    showFailure(`The game has stopped: ${error}`);
  }
}

/** @returns {void} */
function turnEachFrame() {
  turn(true);
  requestAnimationFrame(turnEachFrame);
}

// Also for each message, as a hidden tab gets no frames and few timers.
/** @returns {void} */
function poll() {
  if (performance.now() - lastTurnAt >= pollMilliseconds) turn(false);
}

/**
 * @param {string[]} names
 * @returns {Promise<ArrayBuffer[]>}
 */
async function download(names) {
  const responses = await Promise.all(names.map((name) => fetch(name)));
  const failed = responses.find((response) => !response.ok);
  if (failed) throw new Error(`${failed.url} gave the status ${failed.status}`);
  // Content-Length is that of the compressed file.
  progress.max = responses.reduce((sum, { headers }) => sum + Number(headers.get("Patina-Size")), 0);
  let loaded = 0;
  return Promise.all(
    responses.map(({ body }) => {
      const counter = new TransformStream({
        transform(chunk, controller) {
          loaded += chunk.length;
          progress.value = loaded;
          element("words").textContent = `Loading: ${Math.floor(progress.position * 100)}%`;
          controller.enqueue(chunk);
        },
      });
      return new Response(body?.pipeThrough(counter)).arrayBuffer();
    }),
  );
}

/** @returns {Promise<void>} */
async function start() {
  if (!document.createElement("canvas").getContext("webgl2")) {
    return showFailure(
      "This game needs WebGL 2, which this browser lacks or has turned off. Turn on its hardware acceleration, or use another.",
    );
  }
  const probe = document.createElement("canvas").getContext("webgl2", { failIfMajorPerformanceCaveat: true });
  const [{ default: createClient }, [wasmBinary, font]] = await Promise.all([
    import("./patina-client.js"),
    download(["patina-client.wasm", "DejaVuSans.ttf"]),
  ]);
  /** @type {Page} */
  const page = { sockets: new Sockets(poll), exportKey, importKey: (name) => importKey(name, client), showFailure };
  const client = await createClient({ canvas, wasmBinary, page });
  client.FS.writeFile("/DejaVuSans.ttf", new Uint8Array(font));
  await mountCache(client);

  const name = new URLSearchParams(location.search).get("name") ?? "";
  const types = ["string", "string", "boolean"];
  if (!client.ccall("patina_start", "boolean", types, [location.host, name.slice(0, 256), probe !== null])) return;
  running = client;
  element("notice").hidden = true;
  turnEachFrame();
  setInterval(poll, pollMilliseconds);
}

/**
 * @param {KeyboardEvent} event
 * @returns {void}
 */
function keepForBrowser(event) {
  if (browserKeys.has(event.key) || hasFailed) event.stopImmediatePropagation();
}

addEventListener("keydown", keepForBrowser, true);
canvas.addEventListener("contextmenu", (event) => event.preventDefault());
canvas.addEventListener("webglcontextlost", () => showFailure("The browser has reset its graphics."));
start().catch((error) => showFailure(`The game could not be loaded: ${error.message ?? error}`));
