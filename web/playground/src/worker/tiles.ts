import type { Motes } from "motes";

import { fittedView } from "../view.ts";
import type { View } from "../view.ts";
import { Player } from "./player.ts";
import { Stage } from "./stage.ts";
import { reachFor, survey } from "./survey.ts";

export interface TileRequest {
    name: string;
    moving: boolean;
}

interface Tile {
    player: Player;
    view: View;
    length: number;
}

const background = "#0b0c11";
const filledShare = 0.85;
const longestFrame = 0.1;

/** The worker's half of the gallery. A preset is loaded when it is first drawn. */
export class Tiles {
    readonly #motes: Motes;
    readonly #stage = new Stage();
    readonly #tiles = new Map<string, Tile>();

    constructor(motes: Motes) {
        this.#motes = motes;
    }

    /** Lets some seconds pass in these presets, and gives a square picture of each. */
    async draw(requests: TileRequest[], size: number, seconds: number): Promise<ImageBitmap[]> {
        await this.#stage.finish();
        const pictures: ImageBitmap[] = [];
        for (const request of requests) {
            const { player, view, length } =
                this.#tiles.get(request.name) ?? (await this.#add(request));
            player.goTo(player.time > length ? 0 : player.time + Math.min(seconds, longestFrame));
            pictures.push(this.#stage.draw(player.scene, view, size, size, background));
        }
        return pictures;
    }

    async #add({ name, moving }: TileRequest): Promise<Tile> {
        const player = await Player.create();
        const effect = this.#motes.loadPreset(name);
        const take = { effect, reach: moving ? reachFor(player, effect) : 0 };
        const { framing, length, bestTime } = survey(player, take);
        player.start(take);
        player.goTo(bestTime);
        const tile = { player, length, view: fittedView(framing, 1, filledShare) };
        this.#tiles.set(name, tile);
        return tile;
    }
}
