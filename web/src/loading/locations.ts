import type { WasmSource } from "../module.js";

/** Where the host has put the modules that are loaded on demand, if not beside the package's code. */
export const locations: { importers?: WasmSource | undefined } = {};
