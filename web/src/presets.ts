import { core } from "./core.js";
import { once } from "./module.js";

/** The effect file of each preset, in order of name. Empty until they have been added. */
export const presetTexts = new Map<string, string>();

/** The presets are a script of their own, so that a game can do without them. */
export const fetchPresets = once(() => import("./generated/presets.js"));

/** A copy in the engine, which is never freed. */
function lasting(text: string): number {
    const bytes = new TextEncoder().encode(text);
    const at = core.allocate(bytes.length + 1);
    core.bytes.set(bytes, at);
    return at;
}

/** Gives them to the engine, once. */
export function addPresets({ present, released }: Awaited<ReturnType<typeof fetchPresets>>): void {
    if (presetTexts.size > 0) return;
    for (const [name, text] of present) {
        core.check(core.c._motes_web_add_preset(lasting(name), lasting(text)));
        presetTexts.set(name, text);
    }
    for (const [name, text, fingerprint] of released)
        core.check(
            core.c._motes_web_add_released_preset(lasting(name), lasting(text), fingerprint),
        );
}
