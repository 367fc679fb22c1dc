import { imageFrom, meshFrom, type Image, type Mesh } from "./assets.js";
import { viewFields } from "./camera.js";
import type { Axes, Camera, OrthographicView, PerspectiveView } from "./camera.js";
import { core, loadCore } from "./core.js";
import { DrawList } from "./draw-list.js";
import { Effect } from "./effect.js";
import { vec3Argument } from "./arguments.js";
import * as C from "./generated/c.js";
import { openFolder, withMain, type FolderOptions } from "./loading/folder.js";
import { isOwnFormat } from "./loading/format.js";
import type { ConversionOptions } from "./loading/importers.js";
import { locations } from "./loading/locations.js";
import { readAlone, readFrom } from "./loading/read-effect.js";
import type { WasmSource } from "./module.js";
import type { WorldSettings } from "./options.js";
import { addPresets, fetchPresets, presetTexts } from "./presets.js";
import { Quads } from "./quads.js";
import { RenderPlanner, type PlannerOptions } from "./render-planner.js";
import { constantOf, type Quat, type Vec3, type Vec3Like } from "./values.js";
import { World } from "./world.js";

export interface MotesOptions {
    /** With false the presets are not fetched, for a game whose effects and snapshots name none. */
    presets?: boolean;
    /** "motes/core.wasm", for a bundler that does not follow `new URL`. Only the first call's counts. */
    wasm?: WasmSource;
    /** "motes/importers.wasm", for such a bundler. Only the first that is given counts. */
    importersWasm?: WasmSource;
}

export interface LoadOptions extends FolderOptions, ConversionOptions {}

/** Loads the engine, once. */
export async function createMotes(options: MotesOptions = {}): Promise<Motes> {
    locations.importers ??= options.importersWasm;
    const [presets] = await Promise.all([
        options.presets === false ? undefined : fetchPresets(),
        loadCore(options.wasm),
    ]);
    if (presets !== undefined) addPresets(presets);
    return new Motes();
}

/** The engine. It loads effects and makes worlds. */
export class Motes {
    readonly version: string = core.textAt(core.c._motes_version());
    /** Their names, in order. */
    readonly presets: readonly string[] = core.texts(core.c._motes_preset_name);
    /** What the kernels run on: "wasm", which is WebAssembly's SIMD of 128 bits. */
    readonly simdTargets: readonly string[] = core.texts(core.c._motes_simd_target);

    createWorld(settings: WorldSettings = {}): World {
        return new World(settings);
    }

    /** Such as "fire". An unknown name is an error that suggests the nearest. */
    loadPreset(name: string): Effect {
        return new Effect(
            core.create((made) =>
                core.c._motes_effect_load_preset(core.text(name), made, core.error),
            ),
        );
    }

    /** A preset's effect file, with its comments. */
    presetText(name: string): string {
        if (!presetTexts.has(name)) this.loadPreset(name); // For its error.
        return presetTexts.get(name) ?? "";
    }

    /** Reads an effect of motes' own that names no other file, from its text or its parsed JSON. */
    readEffect(content: string | object, options: { path?: string } = {}): Effect {
        return readAlone(
            typeof content === "string" ? content : JSON.stringify(content),
            options.path ?? "",
        );
    }

    /**
     * Loads an effect with its images, meshes and inner effects. It may be of any format that motes
     * reads: the importers are loaded if they are needed. `source` is its address, its name among the
     * `files`, or its parsed JSON, whose paths then start from the page.
     */
    async loadEffect(source: string | URL | object, options: LoadOptions = {}): Promise<Effect> {
        const isName = typeof source === "string" || source instanceof URL;
        const opened = isName
            ? openFolder(source, options)
            : openFolder("effect.json", { ...options, text: JSON.stringify(source, null, 2) });
        const bytes = await opened.read(opened.main);
        const folder = withMain(opened, bytes);
        if (isOwnFormat(bytes)) return readFrom(folder);
        const { convert } = await import("./loading/importers.js");
        const { path, text, files, warnings } = await convert(folder, options);
        return readFrom(openFolder(path, { text, files }), { warnings, imported: true });
    }

    /** An empty list that the host keeps, for the `into` of `World.drawList`. */
    createDrawList(): DrawList {
        return new DrawList();
    }

    createQuads(): Quads {
        return new Quads();
    }

    createRenderPlanner(options: PlannerOptions = {}): RenderPlanner {
        return new RenderPlanner(options);
    }

    perspectiveCamera(view: PerspectiveView, width: number, height: number): Camera {
        return core.get(C.Camera, (to) =>
            core.c._motes_perspective_camera(
                core.struct(C.PerspectiveView, viewFields(view)),
                width,
                height,
                to,
            ),
        );
    }

    orthographicCamera(view: OrthographicView, width: number, height: number): Camera {
        return core.get(C.Camera, (to) =>
            core.c._motes_orthographic_camera(
                core.struct(C.OrthographicView, viewFields(view)),
                width,
                height,
                to,
            ),
        );
    }

    /** Makes a texture such as "builtin:glow". */
    generateTexture(source: string): Image {
        return imageFrom(core, (width, height, pixels) =>
            core.c._motes_generate_texture(core.text(source), width, height, pixels),
        );
    }

    /** Makes a mesh such as "builtin:cube". It fits between -0.5 and 0.5, as particles draw it. */
    generateMesh(source: string): Mesh {
        return meshFrom(
            core,
            (vertices, indices, colors) =>
                core.c._motes_generate_mesh(core.text(source), vertices, indices) ||
                core.c._motes_generate_mesh_colors(core.text(source), colors),
        );
    }

    /** Anticlockwise when the axis points at the viewer, with the same bits on every platform. */
    rotationAbout(axis: Vec3Like, degrees: number): Quat {
        return core.get(C.Quat, (to) => {
            core.c._motes_rotation_about(to, vec3Argument(axis), degrees);
        });
    }

    /** A direction as an effect file writes it, in the host's axes. */
    toAxes(axes: Axes, direction: Vec3Like): Vec3 {
        return core.get(C.Vec3, (to) => {
            core.c._motes_to_axes(to, constantOf(C.AxesEnum, axes), vec3Argument(direction));
        });
    }

    /** A direction in the host's axes, as an effect file writes it. */
    fromAxes(axes: Axes, direction: Vec3Like): Vec3 {
        return core.get(C.Vec3, (to) => {
            core.c._motes_from_axes(to, constantOf(C.AxesEnum, axes), vec3Argument(direction));
        });
    }

    unpackHalf(half: number): number {
        return core.c._motes_unpack_half(half);
    }
}
