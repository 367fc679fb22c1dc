import { MotesError } from "motes";
import type { Motes } from "motes";
import { Scene } from "three";

import { addNamedFiles } from "../project/paths.ts";
import { FillBudget, hasTooManyTriangles } from "./fill-budget.ts";
import { makeGrid } from "./grid.ts";
import { Player } from "./player.ts";
import type { Take } from "./player.ts";
import { problemOf } from "./problems.ts";
import type { Frame, Load, Loaded, Shot, Survey } from "./protocol.ts";
import { Stage } from "./stage.ts";
import { reachFor, survey } from "./survey.ts";

/** Milliseconds of simulation after which a frame is drawn, even if it has not caught up. */
const catchUpBudget = 400;

/** The worker's half of the preview. */
export class Viewer {
    readonly #motes: Motes;
    readonly #player: Player;
    /** It plays ahead, so that the player keeps its place. */
    readonly #scout: Player;
    readonly #stage = new Stage();
    readonly #budget = new FillBudget();
    readonly #grid = makeGrid();
    #files = new Map<string, Uint8Array>();
    #take: Take | undefined;

    static async create(motes: Motes): Promise<Viewer> {
        return new Viewer(motes, await Player.create(), await Player.create());
    }

    private constructor(motes: Motes, player: Player, scout: Player) {
        this.#motes = motes;
        this.#player = player;
        this.#scout = scout;
        player.scene.add(this.#grid);
    }

    async load({ name, text, files, clear, moving }: Load): Promise<Loaded> {
        if (clear) this.#play(undefined);
        if (files) {
            this.#files = new Map(files);
            this.#player.trim();
            this.#scout.trim();
        }
        addNamedFiles(this.#files, text);
        const path = `${name}.json`;
        try {
            const effect = await this.#motes.loadEffect(path, { text, files: this.#files });
            // An edit keeps the motion, so that the effect stays in view.
            const reach = moving ? (this.#take?.reach ?? 0) || reachFor(this.#scout, effect) : 0;
            this.#play({ effect, reach });
            const problems = effect.warnings.map((warning) => problemOf("warning", warning, path));
            return { problems, paths: [...effect.files] };
        } catch (failure) {
            if (!(failure instanceof MotesError)) throw failure;
            return { problems: [problemOf("error", failure, path)] };
        }
    }

    /** Nothing if no effect has loaded. */
    survey(): Survey | undefined {
        return this.#take && survey(this.#scout, this.#take);
    }

    async draw(shot: Shot): Promise<Frame> {
        const player = this.#player;
        const time = player.goTo(shot.time, catchUpBudget) ? shot.time : player.time;
        this.#budget.learn(await this.#stage.finish());

        const list = player.drawList();
        const isHidden = hasTooManyTriangles(list, this.#motes);
        const scale = isHidden ? 1 : this.#budget.scaleFor(list, shot);
        this.#grid.visible = !shot.view.flat;
        const picture = this.#stage.draw(
            isHidden ? new Scene() : player.scene,
            shot.view,
            Math.ceil(shot.width * scale),
            Math.ceil(shot.height * scale),
            shot.background,
        );
        const quality = isHidden ? "hidden" : scale < 0.4 ? "coarse" : "full";
        return { picture, time, live: player.live, quality };
    }

    #play(take: Take | undefined): void {
        this.#player.start(take);
        this.#take?.effect.dispose();
        this.#take = take;
    }
}
