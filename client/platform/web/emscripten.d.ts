// What the page uses of Emscripten's runtime, and what imports.js finds around it there.

interface Page {
  sockets: import("./sockets.js").Sockets;
  exportKey(name: string): void;
  importKey(name: string): void;
  showFailure(sentence: string): void;
}

interface Client {
  FS: {
    mkdir(folder: string): void;
    mount(system: object, options: { autoPersist: boolean }, folder: string): void;
    syncfs(populates: boolean, done: (error: unknown) => void): void;
    readdir(folder: string): string[];
    stat(file: string): { size: number; mtime: Date };
    unlink(file: string): void;
    writeFile(file: string, bytes: Uint8Array): void;
  };
  IDBFS: object;
  ccall(name: string, result: "boolean", types: string[], values: (string | boolean)[]): boolean;
  _patina_turn(mayDraw: boolean): void;
}

declare module "*/patina-client.js" {
  export default function create(options: {
    canvas: HTMLCanvasElement;
    wasmBinary: ArrayBuffer;
    page: Page;
  }): Promise<Client>;
}

declare const Module: { page: Page };
declare const HEAPU8: Uint8Array;
declare function UTF8ToString(text: number): string;
declare function fillBuffer(bytes: Uint8Array, buffer: number, size: number): number;
declare function addToLibrary(functions: object): void;
