// One visitor's tab on the built site, and what a test does and sees there.
import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { preview } from "vite";
import { launchChromium } from "../../test/browser.js";

/** Serves the site as `npm run serve` does, and starts a browser. */
export async function startSite() {
    const root = fileURLToPath(new URL("..", import.meta.url));
    const server = await preview({ root, preview: { host: "127.0.0.1", port: 0 } });
    const browser = await launchChromium();
    const stop = () => Promise.all([browser.close(), server.close()]);
    return { browser, url: server.resolvedUrls.local[0], stop };
}

export const phone = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

export class Visitor {
    /** Every address that the page or its workers have asked for. */
    requests = [];
    /** Uncaught exceptions, and violations of the content security policy. */
    faults = [];

    /**
     * With a profile of its own. It asks for reduced motion, so the page draws only what changes, and
     * starts on the text's tab, so that a narrow page draws no gallery.
     */
    static async arrive(site, url = site.url, options = {}) {
        const visitor = new Visitor();
        const settings = {
            viewport: { width: 480, height: 640 },
            reducedMotion: "reduce",
            ...options,
        };
        const context = await site.browser.newContext(settings);
        context.setDefaultTimeout(60_000);
        context.on("request", (request) => visitor.requests.push(request.url()));
        await context.addInitScript(() => {
            addEventListener("DOMContentLoaded", () =>
                document.getElementById("show-text")?.click(),
            );
        });
        visitor.page = await context.newPage();
        visitor.page.on("pageerror", (error) => visitor.faults.push(error.message));
        visitor.page.on("console", (message) => {
            if (/Content Security Policy/.test(message.text())) visitor.faults.push(message.text());
        });
        await visitor.page.goto(url);
        await visitor.settle();
        return visitor;
    }

    async leave() {
        await this.page.context().close();
        assert.deepEqual(this.faults, []);
    }

    /** Waits until the preview has shown all that it was asked for. */
    async settle() {
        await this.page.waitForSelector("#viewport[aria-busy=false]");
    }

    async reload() {
        await this.page.reload();
        await this.settle();
    }

    async showTab(name) {
        await this.page.getByRole("radio", { name }).check();
    }

    async waitForName(name) {
        await this.page.waitForFunction(
            (it) => document.querySelector("#name").textContent === it,
            name,
        );
        await this.settle();
    }

    /** Replaces the whole text, as a paste does, and does not wait for the preview. */
    async paste(effect) {
        await this.page.locator(".cm-content").focus();
        await this.page.keyboard.press("Control+A");
        const text = typeof effect === "string" ? effect : JSON.stringify(effect, null, 1);
        await this.page.locator(".cm-content").evaluate((content, text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", text);
            content.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
        }, text);
    }

    async write(effect) {
        await this.paste(effect);
        await this.settle();
    }

    /** The lines of the text that are in view. */
    async text() {
        return (await this.page.locator(".cm-line").allTextContents()).join("\n");
    }

    textOf(selector) {
        return this.page.locator(selector).textContent();
    }

    /** Drops files, given by name, on the editor. */
    async drop(files) {
        const list = Object.entries(files).map(([name, data]) => [name, [...Buffer.from(data)]]);
        const dataTransfer = await this.page.evaluateHandle((list) => {
            const made = new DataTransfer();
            for (const [name, bytes] of list)
                made.items.add(new File([new Uint8Array(bytes)], name));
            return made;
        }, list);
        await this.page.dispatchEvent(".cm-content", "drop", { dataTransfer });
    }

    async share() {
        await this.page.getByRole("button", { name: "Share" }).click();
        const link = await this.page.getByRole("textbox", { name: "Link" }).inputValue();
        await this.page.keyboard.press("Escape");
        return link;
    }

    async download() {
        const started = this.page.waitForEvent("download");
        await this.page.keyboard.press("Control+S");
        const download = await started;
        const chunks = await (await download.createReadStream()).toArray();
        return { name: download.suggestedFilename(), bytes: Buffer.concat(chunks) };
    }

    /** A canvas's shares of red, green and blue pixels, and a hash of them all. */
    picture(selector = "#picture") {
        return this.page.locator(selector).evaluate((canvas) => {
            const { width, height } = canvas;
            const copy = new OffscreenCanvas(width, height).getContext("2d", {
                willReadFrequently: true,
            });
            copy.drawImage(canvas, 0, 0);
            const { data } = copy.getImageData(0, 0, width, height);
            const seen = { red: 0, green: 0, blue: 0, hash: 0, width };
            for (let i = 0; i < data.length; i += 4) {
                const [r, g, b] = data.subarray(i, i + 3);
                if (r > Math.max(g, b) + 40) seen.red += 1 / (width * height);
                if (g > Math.max(r, b) + 40) seen.green += 1 / (width * height);
                if (b > Math.max(r, g) + 40) seen.blue += 1 / (width * height);
                seen.hash = (Math.imul(seen.hash, 31) + r + (g << 8) + (b << 16)) | 0;
            }
            return seen;
        });
    }

    /** "red", "green" or "blue", whichever most of the preview is, or "none". */
    async color() {
        const seen = await this.picture();
        const [most] = ["red", "green", "blue"].sort((a, b) => seen[b] - seen[a]);
        return seen[most] > 0.002 ? most : "none";
    }

    async waitForColor(color) {
        for (const end = Date.now() + 60_000; Date.now() < end && (await this.color()) !== color;) {
            await this.page.waitForTimeout(100);
        }
        await this.settle();
        assert.equal(await this.color(), color);
    }
}
