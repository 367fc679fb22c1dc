import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

/** The Chromium that $CHROMIUM names, or else the one on the path, with WebGL in software. */
export function launchChromium(args = []) {
    const onPath = () => execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" });
    return chromium.launch({
        executablePath: process.env.CHROMIUM ?? onPath().trim(),
        args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic", ...args],
    });
}
