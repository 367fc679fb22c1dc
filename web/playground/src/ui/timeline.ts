import { stepRate } from "../worker/protocol.ts";
import type { Survey } from "../worker/protocol.ts";
import { byId, onClick, setText } from "./dom.ts";

/** A longer frame slows the effect down, so that a heavy one does not fall ever further behind. */
const longestFrame = 0.1;

/** The preview's clock, and its controls. It starts paused for those who ask for less motion. */
export class Timeline {
    time = 0;
    #length = 1;
    #playing = !matchMedia("(prefers-reduced-motion: reduce)").matches;
    #scrubbing = false;
    readonly #slider = byId("time", HTMLInputElement);
    readonly #speed = byId("speed", HTMLSelectElement);
    readonly #onChange: () => void;
    #onPlaying: ((playing: boolean) => void) | undefined;

    constructor(onChange: () => void) {
        this.#onChange = onChange;
        onClick("play", () => {
            this.playing = !this.#playing;
        });
        onClick("rewind", () => {
            this.#seek(0);
        });
        this.#slider.addEventListener("input", () => {
            this.#seek(this.#slider.valueAsNumber / stepRate);
        });
        // A drag holds the clock until it ends. A key steps, which only shows while paused.
        this.#slider.addEventListener("pointerdown", () => (this.#scrubbing = true));
        this.#slider.addEventListener("keydown", ({ key }) => {
            if (/^(Arrow|Page|Home|End)/.test(key)) this.playing = false;
        });
        for (const type of ["pointerup", "pointercancel"]) {
            addEventListener(type, () => (this.#scrubbing = false));
        }
        this.#show();
    }

    get playing(): boolean {
        return this.#playing;
    }

    set playing(playing: boolean) {
        this.#playing = playing;
        this.#onPlaying?.(playing);
        this.#show();
        this.#onChange();
    }

    /** Calls back now, and at each play or pause. */
    watchPlaying(listener: (playing: boolean) => void): void {
        this.#onPlaying = listener;
        listener(this.#playing);
    }

    /** Takes an effect's length, and plots its particles over that. */
    measure({ length, population }: Survey): void {
        this.#length = length;
        const most = Math.max(1, ...population.map(([, live]) => live));
        const points = population.map(([time, live]) => [time / length, 1 - (0.7 * live) / most]);
        const outline = [[0, 2], ...points, [points.at(-1)?.[0] ?? 0, 2]];
        byId("population", SVGElement).setAttribute("points", outline.join(" "));
        this.#seek(Math.min(this.time, length));
    }

    /** Goes to the start of an effect or, while paused, to a moment with much to see. */
    begin(survey: Survey): void {
        this.time = this.#playing ? 0 : survey.bestTime;
        this.measure(survey);
    }

    /** Lets real time pass. At its end the effect starts again. */
    pass(seconds: number): void {
        if (!this.#playing || this.#scrubbing) return;
        this.time += Math.min(seconds, longestFrame) * Number(this.#speed.value);
        if (this.time > this.#length) this.time = 0;
        this.#show();
    }

    /** While playing, goes back to the time that a heavy effect has reached. */
    waitFor(time: number): void {
        if (this.#playing && !this.#scrubbing) this.time = Math.min(this.time, time);
    }

    #seek(time: number): void {
        this.time = time;
        this.#show();
        this.#onChange();
    }

    #show(): void {
        const text = `${this.time.toFixed(2)} s`;
        this.#slider.max = String(Math.round(this.#length * stepRate));
        this.#slider.valueAsNumber = this.time * stepRate;
        this.#slider.ariaValueText = text;
        setText("clock", text);
        byId("play", HTMLElement).ariaLabel = this.#playing ? "Pause" : "Play";
    }
}
