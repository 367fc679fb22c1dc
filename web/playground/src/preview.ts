import type { Engine } from "./engine.ts";
import type { Files, Project } from "./project/project.ts";
import { byId, nextFrame, onClick, setText } from "./ui/dom.ts";
import { Orbit } from "./ui/orbit.ts";
import { paint, pixelSize } from "./ui/picture.ts";
import { Timeline } from "./ui/timeline.ts";
import { messageOf } from "./ui/toast.ts";
import { mostParticles } from "./worker/protocol.ts";
import type { Frame, Loaded, Survey } from "./worker/protocol.ts";

const backgrounds = [
    { name: "dark", color: "#0b0c11" },
    { name: "grey", color: "#595d69" },
    { name: "light", color: "#e9ebf0" },
] as const;

/** In milliseconds: how long edits rest before the effect is measured again. */
const settlingTime = 300;
/** In milliseconds: after this, a job is said to be slow, and an edit does not wait for it. */
const patience = 2500;

function noticeOf({ live, quality }: Frame): string {
    const most = mostParticles.toLocaleString("en");
    if (live >= 0.99 * mostParticles) return `The preview shows at most ${most} particles.`;
    if (quality === "hidden") return "This effect has too many triangles to draw here.";
    return quality === "coarse" ? "Many particles overlap, so the picture is coarser." : "";
}

/** Keeps the picture in step with the effect, the clock and the camera. It rests while they do. */
export class Preview {
    readonly timeline = new Timeline(this.#wake.bind(this));
    readonly #viewport = byId("viewport", HTMLElement);
    readonly #canvas = byId("picture", HTMLCanvasElement);
    readonly #orbit = new Orbit(this.#canvas, this.#wake.bind(this));
    readonly #engine: Engine;
    readonly #onLoad: (loaded: Loaded) => void;

    #project: Project | undefined;
    #moving = false;
    #background: (typeof backgrounds)[number] = backgrounds[0];
    #survey: Survey | undefined;
    #sentFiles: Files | undefined;
    /** The work that is waiting. Many edits in a row need one load. */
    readonly #due = new Set<"clear" | "load" | "survey" | "draw">();
    #refit = false;
    #state: "resting" | "running" | "slow" | "failed" = "resting";
    #settling = 0;

    /** `onLoad` gets what came of loading the latest text. */
    constructor(engine: Engine, onLoad: (loaded: Loaded) => void) {
        this.#engine = engine;
        this.#onLoad = onLoad;
        document.addEventListener("visibilitychange", this.#wake.bind(this));
        onClick("fit", this.fit.bind(this));
        onClick("move", () => {
            this.#setMoving(!this.#moving);
            this.#due.add("survey");
            this.#refit = true;
            this.#reload();
        });
        onClick("background", () => {
            this.#background =
                backgrounds[backgrounds.indexOf(this.#background) + 1] ?? backgrounds[0];
            this.#viewport.dataset.background = this.#background.name;
            this.#wake();
        });
    }

    /** Plays another effect from its start. */
    open(project: Project, moving: boolean): void {
        this.#project = project;
        this.#survey = undefined;
        this.#setMoving(moving);
        this.#due.add("clear").add("survey");
        this.#reload();
    }

    /** Shows an edit at the same moment. After an error, the last good version plays on. */
    update(project: Project): void {
        this.#project = project;
        this.#reload();
        clearTimeout(this.#settling);
        this.#settling = window.setTimeout(() => {
            this.#settling = 0;
            this.#due.add("survey");
            this.#wake();
        }, settlingTime);
    }

    fit(): void {
        if (this.#survey) this.#orbit.fit(this.#survey.framing);
    }

    #setMoving(moving: boolean): void {
        this.#moving = moving;
        byId("move", HTMLElement).ariaPressed = String(moving);
    }

    #reload(): void {
        this.#due.add("load");
        if (this.#state === "slow") this.#engine.stop();
        if (this.#state === "failed") this.#state = "resting";
        this.#wake();
    }

    #wake(): void {
        this.#due.add("draw");
        if (this.#state === "failed" && this.timeline.playing) this.#state = "resting";
        if (this.#state !== "resting" || !this.#project) return;
        this.#state = "running";
        this.#viewport.ariaBusy = "true";
        void this.#run();
    }

    #rest(state: "resting" | "failed"): void {
        this.#state = state;
        this.#viewport.ariaBusy = String(state === "resting" && this.#settling !== 0);
    }

    #giveUp(failure: unknown): void {
        setText("notice", `The preview stopped: ${messageOf(failure)}. Edit or play to try again.`);
        this.timeline.playing = false;
        this.#due.add("load").add("survey");
        this.#rest("failed");
    }

    async #run(): Promise<void> {
        let before: number | undefined;
        while (this.#due.size > 0 || this.timeline.playing) {
            const now = await nextFrame();
            this.timeline.pass((now - (before ?? now)) / 1000);
            before = now;
            const timer = setTimeout(() => {
                this.#state = "slow";
                setText("notice", "Working…");
                if (this.#due.has("load")) this.#engine.stop();
            }, patience);
            try {
                await this.#work();
            } catch (failure) {
                this.#engine.stop();
                this.#sentFiles = undefined;
                if (this.#due.has("load")) continue;
                this.#giveUp(failure);
                return;
            } finally {
                clearTimeout(timer);
                if (this.#state === "slow") this.#state = "running";
            }
        }
        this.#rest("resting");
    }

    async #work(): Promise<void> {
        if (this.#due.delete("load") && this.#project) await this.#load(this.#project);
        // What is due by now may be for a newer text.
        const isCurrent = !this.#due.has("load");
        if (isCurrent && this.#due.delete("survey")) await this.#measure();
        if (!this.#due.has("clear")) await this.#draw();
    }

    async #load({ name, text, files }: Project): Promise<void> {
        const clear = this.#due.delete("clear");
        const newFiles = files === this.#sentFiles ? undefined : files;
        this.#sentFiles = files;
        const loaded = await this.#engine.run((api) =>
            api.load({ name, text, files: newFiles, clear, moving: this.#moving }),
        );
        if (!this.#due.has("load")) this.#onLoad(loaded);
    }

    async #measure(): Promise<void> {
        const survey = await this.#engine.run((api) => api.survey());
        if (!survey || this.#due.has("clear")) return;
        const earlier = this.#survey;
        this.#survey = survey;
        if (this.#refit || survey.framing.flat !== earlier?.framing.flat) this.fit();
        else this.#orbit.follow(survey.framing);
        this.#refit = false;
        if (earlier) this.timeline.measure(survey);
        else this.timeline.begin(survey);
    }

    async #draw(): Promise<void> {
        this.#due.delete("draw");
        const { time } = this.timeline;
        const scene = { time, view: this.#orbit.view, background: this.#background.color };
        const frame = await this.#engine.run((api) =>
            api.draw({ ...scene, ...pixelSize(this.#canvas) }),
        );
        paint(this.#canvas, frame.picture);
        if (frame.time < time) {
            this.timeline.waitFor(frame.time);
            this.#due.add("draw");
        }
        setText(
            "count",
            `${frame.live.toLocaleString("en")} particle${frame.live === 1 ? "" : "s"}`,
        );
        setText("notice", noticeOf(frame));
    }
}
