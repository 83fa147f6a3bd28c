// A worker with the engine in it, which takes one request at a time.
//
// A page opened from a disk cannot share memory with a worker, so the only way to stop one is to
// end it. That loses nothing, since every request says which names it needs.

import type { Exchanges, Message, News } from "./protocol";

/** The script of the worker, which the build puts here. */
declare const WORKER_SCRIPT: string;

/** A request that got no reply. Its message is for the user. */
export class Refusal extends Error {}
export class Stopped extends Refusal {}

interface Job {
  request: string;
  resolve(reply: unknown): void;
  reject(reason: Refusal): void;
  onNews: ((news: News) => void) | undefined;
}

/** Who shows that an engine is at work. */
export interface Monitor {
  started(): void;
  heard(news: News): void;
  finished(): void;
}

const workerAddress = URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));

export class Engine {
  monitor: Monitor | undefined;
  /** The first is with the worker. */
  private jobs: Job[] = [];
  private worker: Promise<Worker>;

  constructor(private readonly module: Promise<WebAssembly.Module>) {
    this.worker = this.hire();
  }

  /** Fails only with a `Refusal`. */
  ask<Kind extends keyof Exchanges>(
    kind: Kind,
    contents: Exchanges[Kind][0],
    onNews?: (news: News) => void,
  ): Promise<Exchanges[Kind][1]> {
    return new Promise((resolve, reject) => {
      this.jobs.push({ request: JSON.stringify({ [kind]: contents }), resolve, reject, onNews });
      if (this.jobs.length === 1) {
        this.sendNext();
      }
    });
  }

  /** Gives up every request. */
  stop(): void {
    const jobs = this.jobs.splice(0);
    if (jobs.length === 0) {
      return;
    }
    this.replaceWorker();
    this.monitor?.finished();
    for (const job of jobs) {
      job.reject(new Stopped("Stopped. Your names are kept."));
    }
  }

  private async hire(): Promise<Worker> {
    const worker = new Worker(workerAddress);
    worker.onmessage = ({ data }: MessageEvent<Message>): void => {
      this.hear(data);
    };
    worker.postMessage(await this.module);
    return worker;
  }

  private replaceWorker(): void {
    void this.worker.then((old) => {
      old.onmessage = null;
      old.terminate();
    });
    this.worker = this.hire();
  }

  private sendNext(): void {
    const job = this.jobs[0];
    if (!job) {
      this.monitor?.finished();
      return;
    }
    this.monitor?.started();
    this.worker.then(
      (worker) => {
        worker.postMessage(job.request);
      },
      (error: unknown) => {
        this.hear({ refusal: `this browser cannot run ways: ${String(error)}` });
      },
    );
  }

  private hear(message: Message): void {
    if ("news" in message) {
      this.monitor?.heard(message.news);
      this.jobs[0]?.onNews?.(message.news);
      return;
    }
    const job = this.jobs.shift();
    if ("reply" in message) {
      job?.resolve(message.reply);
    } else if ("refusal" in message) {
      job?.reject(new Refusal(message.refusal));
    } else {
      job?.reject(new Refusal(message.crash));
      this.replaceWorker();
    }
    this.sendNext();
  }
}

/** The message of a refusal. Any other error is a fault of the page, and is thrown on. */
export function reasonOf(error: unknown): string {
  if (error instanceof Refusal) {
    return error.message;
  }
  throw error;
}

/** 192 random bits. */
export function freshSeed(): string {
  return crypto.getRandomValues(new Uint32Array(6)).join(".");
}
