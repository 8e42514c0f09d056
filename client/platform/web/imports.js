// The functions of imports.hpp, as an Emscripten library. They only convert between the client's
// memory and the page's values: -1 is `page_has_none`, and -2 is `page_has_failed`.

addToLibrary({
  /** @type {(bytes: Uint8Array, buffer: number, size: number) => number} */
  $fillBuffer: (bytes, buffer, size) => {
    HEAPU8.set(bytes.subarray(0, size), buffer);
    return Math.min(bytes.length, size);
  },

  page_socket_open__deps: ["$UTF8ToString"],
  /** @type {(page: number) => number} */
  page_socket_open: (page) => Module.page.sockets.open(UTF8ToString(page)),
  /** @type {(socket: number) => number} */
  page_socket_is_open: (socket) => Number(Module.page.sockets.hasOpened(socket) ?? -2),
  page_socket_receive__deps: ["$fillBuffer"],
  /** @type {(socket: number, buffer: number, size: number) => number} */
  page_socket_receive: (socket, buffer, size) => {
    const frame = Module.page.sockets.receive(socket);
    if (frame) return fillBuffer(frame, buffer, size);
    return frame === null ? -1 : -2;
  },
  /** @type {(socket: number, frame: number, size: number) => void} */
  page_socket_send: (socket, frame, size) => Module.page.sockets.send(socket, HEAPU8.subarray(frame, frame + size)),
  /** @type {(socket: number) => void} */
  page_socket_close: (socket) => Module.page.sockets.close(socket),

  page_storage_read__deps: ["$fillBuffer", "$UTF8ToString"],
  /** @type {(name: number, buffer: number, size: number) => number} */
  page_storage_read: (name, buffer, size) => {
    try {
      const text = localStorage.getItem(UTF8ToString(name));
      return text === null ? -1 : fillBuffer(new TextEncoder().encode(text), buffer, size);
    } catch {
      return -2;
    }
  },
  /** @type {(name: number, text: number) => number} */
  page_storage_write: (name, text) => {
    try {
      localStorage.setItem(UTF8ToString(name), UTF8ToString(text));
      // So that the browser does not evict a key to make room.
      if (UTF8ToString(name).endsWith(".key")) navigator.storage?.persist();
      return 0;
    } catch {
      return -2;
    }
  },

  /** @type {(name: number) => void} */
  page_export_key: (name) => Module.page.exportKey(UTF8ToString(name)),
  /** @type {(name: number) => void} */
  page_import_key: (name) => Module.page.importKey(UTF8ToString(name)),
  /** @type {(sentence: number) => void} */
  page_show_failure: (sentence) => Module.page.showFailure(UTF8ToString(sentence)),
});
