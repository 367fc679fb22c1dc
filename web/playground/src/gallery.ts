import { Engine } from "./engine.ts";
import { presetLink } from "./project/address.ts";
import { outlineOf } from "./project/outline.ts";
import { byId, element, nextFrame } from "./ui/dom.ts";
import { paint, pixelSize } from "./ui/picture.ts";
import { complain, messageOf } from "./ui/toast.ts";

/** In milliseconds. Tiles move at half the usual rate, to leave the preview its share. */
const frameTime = 30;

interface Tile {
    name: string;
    link: HTMLAnchorElement;
    canvas: HTMLCanvasElement;
    moving: boolean;
    inView: boolean;
    drawn: boolean;
}

function makeTile(name: string, text: string): Tile {
    const { description, needsMotion } = outlineOf(text);
    const canvas = element("canvas", { width: 1, height: 1, ariaHidden: "true" });
    const caption = element("span", {}, name.replaceAll("_", " "));
    const link = element("a", { href: presetLink(name), title: description }, canvas, caption);
    return { name, link, canvas, moving: needsMotion, inView: false, drawn: false };
}

/** A tile for each preset. Those in view play, in a worker of their own, while the preview does. */
export class Gallery {
    readonly #grid = byId("presets", HTMLElement);
    readonly #engine = new Engine();
    readonly #tiles: Tile[];
    #playing = false;
    #running = false;

    constructor(presets: ReadonlyMap<string, string>) {
        this.#tiles = [...presets].map(([name, text]) => makeTile(name, text));
        this.#grid.append(...this.#tiles.map(({ link }) => link));
        this.#grid.addEventListener("keydown", this.#moveFocus.bind(this));
        const observer = new IntersectionObserver((entries) => {
            for (const { target, isIntersecting } of entries) {
                const tile = this.#tiles.find(({ canvas }) => canvas === target);
                if (tile) tile.inView = isIntersecting;
            }
            void this.#run();
        });
        for (const { canvas } of this.#tiles) observer.observe(canvas);
    }

    setPlaying(playing: boolean): void {
        this.#playing = playing;
        void this.#run();
    }

    /** Marks the preset that is open, if one is. */
    mark(name: string | undefined): void {
        for (const tile of this.#tiles) tile.link.ariaCurrent = String(tile.name === name);
        this.#makeTabStop(this.#tiles.find((tile) => tile.name === name) ?? this.#tiles[0]);
    }

    /** Tab stops at one tile, and the arrow keys reach the others. */
    #makeTabStop(stop: Tile | undefined): void {
        for (const tile of this.#tiles) tile.link.tabIndex = tile === stop ? 0 : -1;
    }

    #moveFocus(event: KeyboardEvent): void {
        const row = getComputedStyle(this.#grid).gridTemplateColumns.split(" ").length;
        const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -row, ArrowDown: row };
        const step = new Map(Object.entries(steps)).get(event.key);
        if (step === undefined || event.altKey || event.metaKey) return;
        event.preventDefault();
        const next = this.#tiles[this.#tiles.findIndex(({ link }) => link === event.target) + step];
        if (!next) return;
        this.#makeTabStop(next);
        next.link.focus();
    }

    /** The tiles to draw now. New ones come one at a time, since each has shaders to compile. */
    #dueTiles(): Tile[] {
        const inView = this.#tiles.filter((tile) => tile.inView);
        const fresh = inView.find((tile) => !tile.drawn);
        return inView.filter((tile) => tile === fresh || (tile.drawn && this.#playing));
    }

    async #run(): Promise<void> {
        if (this.#running) return;
        this.#running = true;
        this.#grid.ariaBusy = "true";
        try {
            for (let before = await nextFrame(); this.#dueTiles().length > 0;) {
                const now = await nextFrame();
                if (now - before < frameTime) continue;
                await this.#draw(this.#dueTiles(), this.#playing ? (now - before) / 1000 : 0);
                before = now;
            }
        } catch (failure) {
            this.#engine.stop();
            complain(`The gallery stopped: ${messageOf(failure)}.`);
        }
        this.#running = false;
        this.#grid.ariaBusy = "false";
    }

    async #draw(tiles: Tile[], seconds: number): Promise<void> {
        if (!tiles[0]) return;
        const size = pixelSize(tiles[0].canvas).width;
        const presets = tiles.map(({ name, moving }) => ({ name, moving }));
        const pictures = await this.#engine.run((api) => api.drawTiles(presets, size, seconds));
        tiles.forEach((tile, index) => {
            if (pictures[index]) paint(tile.canvas, pictures[index]);
            tile.drawn = true;
        });
    }
}
