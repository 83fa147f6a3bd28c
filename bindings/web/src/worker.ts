// Runs the engine off the page's thread. The first message is its module, and each later one is a
// request.

import { type InitOutput, initSync } from "../generated/ways_web.js";
import type { Message, News } from "./protocol";

type Call = () => Promise<void> | void;

/** Where a browser has it, a call through this gets a stack twice the size of a worker's. */
const { promising = (call: Call): Call => call } = WebAssembly as { promising?: (call: Call) => Call };

let module: WebAssembly.Module;
let engine: InitOutput | undefined;
let request = "";
let panic: string | undefined;

function say(message: Message): void {
  postMessage(message);
}

Object.assign(globalThis, {
  waysHost: {
    takeRequest: (): string => request,
    tellReply(json: string): void {
      say(JSON.parse(json) as Message);
    },
    tellNews(json: string): void {
      say({ news: JSON.parse(json) as News });
    },
    tellPanic(message: string): void {
      panic = message;
    },
  },
});

/** Why the engine trapped, in words for the user. */
function cause(error: unknown): string {
  if (/call stack|too much recursion|stack overflow/i.test(String(error))) {
    return "this nests too deep for the stack that a browser gives";
  }
  if (panic !== undefined && !panic.includes("capacity overflow")) {
    return `internal error; this is a bug in \`ways\`, so please report it: ${panic}`;
  }
  // An allocation that fails ends in a trap, with no panic.
  return "this needs more memory than the browser gives";
}

onmessage = async ({ data }: MessageEvent<WebAssembly.Module | string>): Promise<void> => {
  if (typeof data !== "string") {
    module = data;
    return;
  }
  request = data;
  try {
    engine ??= initSync({ module });
    await promising(engine.serve)();
  } catch (error) {
    say({ crash: cause(error) });
  }
};
