import type { DrawList, Effect } from "motes";
import { createParticles } from "motes/three";
import type { EffectObject, Particles } from "motes/three";
import { Scene } from "three";

import { mostParticles, stepRate } from "./protocol.ts";

/** Seconds for a moving effect to go once round its figure of eight. */
const lap = 3;
/** Times that differ by less are the same. */
const instant = 1e-6;

/** An effect, and how it is played. */
export interface Take {
    effect: Effect;
    /** Half the width of the figure of eight along which it moves, or 0 if it stands still. */
    reach: number;
}

/** Plays one take, in a world of its own. The same time always gives the same particles. */
export class Player {
    readonly scene = new Scene();
    readonly #particles: Particles;
    #playing: { take: Take; object: EffectObject } | undefined;
    #time = 0;

    static async create(): Promise<Player> {
        return new Player(await createParticles({ stepRate, maxParticles: mostParticles }));
    }

    private constructor(particles: Particles) {
        this.#particles = particles;
    }

    get time(): number {
        return this.#time;
    }

    get live(): number {
        return this.#particles.world.counts().live;
    }

    get hasEnded(): boolean {
        return !this.#playing?.object.instance.isPlaying();
    }

    /** All that it would draw, from any side. It lasts until the world next changes or is drawn. */
    drawList(): DrawList {
        return this.#particles.world.drawList();
    }

    /** Goes to the start of a take, or of nothing. */
    start(take: Take | undefined): void {
        this.#playing?.object.dispose();
        this.#playing = undefined;
        // The take must begin on a whole step of the world.
        const nextStep = Math.ceil(this.#time * stepRate - instant) / stepRate;
        this.#particles.update(Math.max(nextStep - this.#time, 0));
        this.#time = 0;
        if (!take) return;
        const object = this.#particles.create(take.effect, { seed: 1 });
        this.#playing = { take, object };
        this.scene.add(object);
        this.#particles.update(0);
    }

    /** Gives back the memory and the textures of earlier takes. */
    trim(): void {
        this.#particles.trim();
    }

    /** Goes to a time, or as near as it gets in some milliseconds. False if it has not arrived. */
    goTo(time: number, budget = Infinity): boolean {
        if (time < this.#time - instant) this.start(this.#playing?.take);
        for (const deadline = performance.now() + budget; time - this.#time > instant;) {
            if (performance.now() > deadline) return false;
            this.#advanceTo(
                Math.min(time, (Math.floor(this.#time * stepRate + instant) + 1) / stepRate),
            );
        }
        return true;
    }

    #advanceTo(time: number): void {
        if (this.#playing) {
            const { take, object } = this.#playing;
            const angle = (2 * Math.PI * time) / lap;
            const depth = take.effect.dimensions === 2 ? 0 : 0.3 * (Math.cos(angle) - 1);
            object.position.set(Math.sin(angle), 0.4 * Math.sin(2 * angle), depth);
            object.position.multiplyScalar(take.reach);
        }
        this.#particles.update(time - this.#time);
        this.#time = time;
    }
}
