// Part of the build: prints the presets as a TypeScript module.
import { readdirSync, readFileSync } from "node:fs";

const root = new URL("../../", import.meta.url);
const read = (path) => readFileSync(new URL(path, root), "utf8");
const literal = JSON.stringify;

const names = readdirSync(new URL("effects", root))
    .filter((file) => file.endsWith(".json"))
    .map((file) => file.replace(/\.json$/, ""))
    .sort();
const present = names.map((name) => `[${literal(name)}, ${literal(read(`effects/${name}.json`))}]`);

const table = read("src/core/snapshot/released_presets.inc");
const released = [...table.matchAll(/\{(0x\w+)U, "(.+?)", R"json\((.*?)\)json"\}/gs)].map(
    ([, fingerprint, name, text]) => `[${literal(name)}, ${literal(text)}, ${fingerprint}n]`,
);
if (!table.includes(`<ReleasedPreset, ${released.length}>`))
    throw new Error("released_presets.inc has entries of another form");

console.log(`export const present: [name: string, text: string][] = [\n${present.join(",\n")}];`);
console.log(
    `export const released: [name: string, text: string, fingerprint: bigint][] = [\n${released.join(",\n")}];`,
);
