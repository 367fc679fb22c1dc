// The engine alone, with the same work as native.c.
import { createMotes } from "motes";

export interface Work {
    /** A preset's name, or an effect's text. */
    effect: string;
    instances: number;
    /** Its parameter of that name, or 0 if it has none. */
    rate: number;
}

/** Returns a function that advances by a frame, and makes the draw list. */
export async function engine(work: Work): Promise<{ frame(): void; dispose(): void }> {
    const motes = await createMotes();
    const isPreset = motes.presets.includes(work.effect);
    const effect = isPreset ? motes.loadPreset(work.effect) : motes.readEffect(work.effect);
    const world = motes.createWorld();
    const camera = motes.perspectiveCamera({ eye: [0, 2, 30] }, 64, 64);
    for (let i = 0; i < work.instances; i++)
        world.play(effect, { parameters: work.rate ? { rate: work.rate } : {} });
    return {
        frame() {
            world.advance(1 / 60);
            world.drawList(camera);
        },
        dispose: world.dispose.bind(world),
    };
}
