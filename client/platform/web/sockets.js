// WebSockets to the server that the page came from, or to another of its cluster, which the client polls.

// Beyond this, the client has stopped taking turns.
const maxWaitingFrames = 8192;

/** @typedef {{ socket: WebSocket, frames: Uint8Array[], hasOpened: boolean }} Connection */

export class Sockets {
  /** @type {Map<number, Connection>} */
  #connections = new Map();
  #opened = 0;
  #onActivity;

  /** @param {() => void} onActivity */
  constructor(onActivity) {
    this.#onActivity = onActivity;
  }

  /**
   * @param {string} page The URL of the server's page. Empty for this one.
   * @returns {number} A handle. It never opens if the browser refuses the URL.
   */
  open(page) {
    let socket;
    try {
      const url = new URL("play", page ? page.replace(/\/?$/, "/") : location.href);
      url.protocol = url.protocol.replace("http", "ws");
      socket = new WebSocket(url);
    } catch {
      return 0;
    }
    /** @type {Connection} */
    const connection = { socket, frames: [], hasOpened: false };
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      connection.hasOpened = true;
      this.#onActivity();
    };
    socket.onmessage = (event) => {
      if (connection.frames.push(new Uint8Array(event.data)) > maxWaitingFrames) socket.close();
      this.#onActivity();
    };
    this.#connections.set(++this.#opened, connection);
    return this.#opened;
  }

  /**
   * @param {number} handle
   * @returns {boolean | undefined} Whether it has opened. Undefined if it never will.
   */
  hasOpened(handle) {
    const connection = this.#connections.get(handle);
    if (connection?.hasOpened) return true;
    return connection?.socket.readyState === WebSocket.CONNECTING ? false : undefined;
  }

  /**
   * @param {number} handle
   * @returns {Uint8Array | null | undefined} Null if none is waiting. Undefined after the last.
   */
  receive(handle) {
    const connection = this.#connections.get(handle);
    return connection?.frames.shift() ?? (connection?.socket.readyState === WebSocket.OPEN ? null : undefined);
  }

  /**
   * @param {number} handle
   * @param {Uint8Array} frame
   * @returns {void}
   */
  send(handle, frame) {
    const socket = this.#connections.get(handle)?.socket;
    if (socket?.readyState === WebSocket.OPEN) socket.send(frame.slice());
  }

  /**
   * @param {number} handle
   * @returns {void}
   */
  close(handle) {
    this.#connections.get(handle)?.socket.close();
    this.#connections.delete(handle);
  }
}
