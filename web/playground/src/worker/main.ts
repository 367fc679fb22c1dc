import { expose, transfer } from "comlink";
import { createMotes } from "motes";

import { examine, open, openArchive } from "./opener.ts";
import type { Frame, Load, Loaded, Shot, Survey } from "./protocol.ts";
import { Tiles } from "./tiles.ts";
import type { TileRequest } from "./tiles.ts";
import { Viewer } from "./viewer.ts";

const motes = createMotes();
let viewer: Promise<Viewer> | undefined;
let tiles: Tiles | undefined;

function theViewer(): Promise<Viewer> {
    return (viewer ??= motes.then((loaded) => Viewer.create(loaded)));
}

const api = {
    async ready(): Promise<void> {
        await motes;
    },

    /** Each preset's text, by its name. */
    async presets(): Promise<Map<string, string>> {
        const loaded = await motes;
        return new Map(loaded.presets.map((name) => [name, loaded.presetText(name)]));
    },

    async load(load: Load): Promise<Loaded> {
        return (await theViewer()).load(load);
    },

    async survey(): Promise<Survey | undefined> {
        return (await theViewer()).survey();
    },

    async draw(shot: Shot): Promise<Frame> {
        const frame = await (await theViewer()).draw(shot);
        return transfer(frame, [frame.picture]);
    },

    async drawTiles(
        requests: TileRequest[],
        size: number,
        seconds: number,
    ): Promise<ImageBitmap[]> {
        tiles ??= new Tiles(await motes);
        const pictures = await tiles.draw(requests, size, seconds);
        return transfer(pictures, pictures);
    },

    examine,
    open,
    openArchive,
};

export type Api = typeof api;

expose(api);
