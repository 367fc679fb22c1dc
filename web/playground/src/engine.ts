import { wrap } from "comlink";
import type { Remote } from "comlink";

import type { Api } from "./worker/main.ts";
import workerUrl from "./worker/main.ts?worker&url";

/** A job that takes longer is taken to have run away. */
const longestJobSeconds = 30;

// A worker that starts from a blob is bound by the page's content security policy. One that starts
// from its own address is bound only by a header, which a static host does not send.
const script = `import ${JSON.stringify(new URL(workerUrl, document.baseURI).href)};`;
const scriptUrl = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));

/** A worker that runs motes, so that no effect can hold up the page. It starts when it is used. */
export class Engine {
    #worker: Worker | undefined;
    #api: Remote<Api> | undefined;
    readonly #pending = new Set<(reason: Error) => void>();

    /** Rejects if the job fails, if it takes too long, or if `stop` is called first. */
    run<T>(job: (api: Remote<Api>) => Promise<T>): Promise<T> {
        return new Promise((resolve, reject) => {
            let timer = 0;
            const api = this.#api ?? this.#start();
            // The clock starts after the download, which takes as long as the network needs.
            const timed = api.ready().then(() => {
                // It counts ticks, so that time for which the device sleeps does not count.
                let seconds = 0;
                timer = window.setInterval(() => {
                    if (++seconds >= longestJobSeconds)
                        this.stop(`it was busy for ${seconds} seconds`);
                }, 1000);
                return job(api);
            });
            const fail = (reason: Error): void => {
                clearInterval(timer);
                reject(reason);
            };
            this.#pending.add(fail);
            void timed.then(resolve, reject).finally(() => {
                clearInterval(timer);
                this.#pending.delete(fail);
            });
        });
    }

    /** Ends the worker, whatever it is doing. All that it held is lost. */
    stop(reason = "it was stopped"): void {
        this.#worker?.terminate();
        this.#worker = this.#api = undefined;
        for (const fail of this.#pending) fail(new Error(reason));
        this.#pending.clear();
    }

    #start(): Remote<Api> {
        this.#worker = new Worker(scriptUrl, { type: "module" });
        this.#worker.onerror = (event) => {
            this.stop(event.message || "its script did not load");
        };
        return (this.#api = wrap<Api>(this.#worker));
    }
}

/** Gives a job a worker of its own, so that the memory that it takes is freed when it ends. */
export async function withEngine<T>(job: (engine: Engine) => Promise<T>): Promise<T> {
    const engine = new Engine();
    try {
        return await job(engine);
    } finally {
        engine.stop();
    }
}
