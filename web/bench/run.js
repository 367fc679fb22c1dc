// Times the package beside its peers, and beside the native engine, in one run of Chromium.
// A time is the processor time of the page's thread for a frame: the least of some rounds.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { cpus } from "node:os";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { build, preview } from "vite";
import { createMotes } from "../dist/index.js";
import { launchChromium } from "../test/browser.js";

const { values: flags } = parseArgs({
    options: {
        only: { type: "string", default: "peers,native" },
        sizes: { type: "string", default: "1x1000,1x10000,1x100000,200x50" },
        rounds: { type: "string", default: "3" },
    },
});
const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const config = {
    root: here("."),
    configFile: false,
    logLevel: "error",
    build: { outDir: here("../../build/web/bench"), emptyOutDir: true },
};
await build(config);
const server = await preview({ ...config, preview: { port: 0 } });
const browser = await launchChromium();

const meanLife = 1.5;
const warmUp = 130; // Frames: more than the longest life.
const warmUpMicroseconds = 20_000;
const scenes = flags.sizes.split(",").map((name) => {
    const [instances, live] = name.split("x").map(Number);
    const frames = Math.max(Math.round(3e5 / (instances * live)), 8);
    return { name, instances, rate: live / meanLife, live: instances * live, frames };
});

async function openPage() {
    const page = await browser.newPage();
    await page.goto(server.resolvedUrls.local[0]);
    const session = await page.context().newCDPSession(page);
    await session.send("Performance.enable", { timeDomain: "threadTicks" });
    const clock = async () =>
        (await session.send("Performance.getMetrics")).metrics.find(
            ({ name }) => name === "ScriptDuration",
        ).value;
    const call = (name, ...values) =>
        page.evaluate(([name, values]) => bench[name](...values), [name, values]);
    /** In microseconds a frame. */
    async function time(frames) {
        const start = await clock();
        await page.evaluate(
            (frames) => new Promise((done) => setTimeout(() => done(bench.run(frames)))),
            frames,
        );
        return (1e6 * ((await clock()) - start)) / frames;
    }
    return { page, call, time };
}

async function leastOf(measure) {
    let least = Infinity;
    for (let round = 0; round < Number(flags.rounds); round++)
        least = Math.min(least, await measure());
    return least;
}

async function timeContender(name, scene) {
    const { page, call, time } = await openPage();
    await call("start", name, scene);
    // The slowest peers would take minutes to fill a large scene at the usual pace.
    const pace = scene.live >= 100_000 ? 3 : 1;
    await call("run", warmUp / pace, pace / 60);
    const least = await leastOf(() => time(scene.frames));
    const { drawCalls, live, height } = await call("census");
    await page.close();
    // The mean of v·t - g·t²/2 over all live particles, with the cone's mean upward speed of 9.7.
    const isAlike = Math.abs(live / scene.live - 1) < 0.05 && Math.abs(height - 3.46) < 0.35;
    assert(
        isAlike && drawCalls > 0,
        `${name} has ${live} particles at ${height}, in ${drawCalls} draws`,
    );
    return least;
}

function printRow(label, cells) {
    console.log(`| ${label.padEnd(36)} | ${cells.map((it) => it.padStart(9)).join(" | ")} |`);
}

async function compareWithPeers() {
    const { page } = await openPage();
    const names = await page.evaluate(() => bench.names);
    await page.close();
    printRow(
        "Microseconds a frame",
        scenes.map(({ name }) => name),
    );
    const times = new Map();
    for (const name of names) {
        times.set(name, []);
        for (const scene of scenes) times.get(name).push(await timeContender(name, scene));
        printRow(
            name,
            times.get(name).map((it) => it.toFixed(0)),
        );
    }
    const peers = names.filter((name) => !name.startsWith("motes"));
    for (const name of names.filter((it) => !peers.includes(it))) {
        const ratioAt = (own, i) => Math.min(...peers.map((peer) => times.get(peer)[i])) / own;
        printRow(
            `Fastest peer / ${name}`,
            times.get(name).map((own, i) => ratioAt(own, i).toFixed(1)),
        );
    }
}

async function compareWithNative() {
    const { call, time } = await openPage();
    async function ratioOf(label, { file, effect, instances, rate }, skipped, frames) {
        const values = [file, instances, rate, skipped, frames].map(String);
        const native = await leastOf(() =>
            Number(execFileSync(here("../../build/web/native_bench"), values)),
        );
        const round = async () => {
            await call("startEngine", { effect, instances, rate });
            await call("run", skipped);
            return time(frames);
        };
        // A browser optimises code only when it has run for a while.
        for (let spent = 0; spent < warmUpMicroseconds;) spent += frames * (await round());
        const web = await leastOf(round);
        printRow(label, [native.toFixed(0), web.toFixed(0), (web / native).toFixed(2)]);
        return web / native;
    }
    printRow("Microseconds a frame", ["native", "wasm", "ratio"]);
    const file = here("../../bench/fountain.json");
    for (const scene of scenes)
        await ratioOf(
            scene.name,
            { ...scene, file, effect: readFileSync(file, "utf8") },
            warmUp,
            30 * scene.frames,
        );
    const ratios = [];
    for (const name of (await createMotes()).presets)
        ratios.push(
            await ratioOf(
                `20 of ${name}`,
                { file: name, effect: name, instances: 20, rate: 0 },
                5,
                40,
            ),
        );
    const mean = Math.exp(ratios.reduce((sum, it) => sum + Math.log(it), 0) / ratios.length);
    printRow("The presets' geometric mean", ["", "", mean.toFixed(2)]);
}

try {
    console.log(`${cpus()[0].model}, Chromium ${browser.version()}`);
    if (flags.only.includes("peers")) await compareWithPeers();
    if (flags.only.includes("native")) await compareWithNative();
} finally {
    await Promise.all([browser.close(), server.close()]);
}
