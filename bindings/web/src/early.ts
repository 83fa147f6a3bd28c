// Runs before the rest of the page is read. A worker cannot start while the page's thread is busy,
// so one that `main.ts` made would wait for all of `main.ts`.

export {};

declare global {
  var unpacker: Worker;
}

/** The script of the worker, which the build puts here. */
declare const WORKER_SCRIPT: string;

const script = new Blob([WORKER_SCRIPT], { type: "text/javascript" });
globalThis.unpacker = new Worker(URL.createObjectURL(script));
