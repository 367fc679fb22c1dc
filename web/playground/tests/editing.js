import assert from "node:assert/strict";
import { after, before, it } from "node:test";
import { dots } from "./samples.js";
import { Visitor } from "./visitor.js";

export function editing(site) {
    let user, page;
    before(async () => {
        user = await Visitor.arrive(site, `${site.url}#preset=fire`);
        page = user.page;
    });
    after(() => user.leave());

    it("opens a preset with its comments, and draws it", async () => {
        assert.match(await user.text(), /^\/\/ Emitters are drawn in order/);
        assert.equal(await user.color(), "red");
        assert.equal(await user.share(), `${site.url}#preset=fire`);
    });

    it("shows each edit", async () => {
        await user.write(dots("#0f0"));
        assert.equal(await user.color(), "green");
        await user.write(dots("#00f"));
        assert.equal(await user.color(), "blue");
    });

    it("marks an error in its place and plays on, until it is mended", async () => {
        // An emoji is one column for the engine, and two for the editor.
        await user.write(
            '{ "motes": 1,\n"description": "🔥🔥", "emitters": [{ "emit": { "rat": 9 },\n"start": { "color": "#f00" } }] }',
        );
        assert.equal(await user.textOf(".cm-lintRange-error"), '"rat"');
        assert.match(await user.textOf("#problems"), /^Line 2: unknown field 'rat'.*'rate'/);
        assert.equal(await user.color(), "blue");

        await user.showTab("Parameters");
        await page.locator("#error-banner").click();
        for (let i = 0; i < 4; i++) await page.keyboard.press("ArrowRight");
        await page.keyboard.type("e");
        await user.settle();
        assert.equal(
            await page.locator(".cm-lintRange, #problems li, #error-banner:visible").count(),
            0,
        );
        assert.equal(await user.color(), "red");
    });

    it("completes fields and values from the schema, whichever the text names", async () => {
        const complete = async (start, option) => {
            await page.keyboard.type(start);
            const item = page.getByRole("option", { name: option, exact: true });
            await item.click();
        };
        await user.write('{ "$schema": "other.json", "motes": 1, "emitters": [{  }] }');
        for (let i = 0; i < 5; i++) await page.keyboard.press("ArrowLeft");
        await complete('"dra', "draw");
        await complete('"blen', "blend");
        await complete("mul", '"multiply"');
        await user.settle();
        assert.deepEqual(JSON.parse(await user.text()).emitters, [{ draw: { blend: "multiply" } }]);
    });

    it("offers every module, and a vector on one line", async () => {
        await user.write('{ "motes": 1, "emitters": [{ "update": [{ "type": "" }] }] }');
        for (let i = 0; i < 9; i++) await page.keyboard.press("ArrowLeft");
        await page.keyboard.press("Control+Space");
        await page.getByRole("option", { name: '"kill"' }).waitFor();
        await page.getByRole("option", { name: '"gravity"' }).click();
        await page.keyboard.type(', "acc');
        await page.getByRole("option", { name: "acceleration" }).click();
        assert.match(await user.text(), /"type": "gravity", "acceleration": \[0, -9.81, 0\] }/);
    });

    it("explains a field that is pointed at", async () => {
        await page.locator(".cm-line span", { hasText: '"motes"' }).hover();
        assert.equal(await user.textOf(".cm-help"), "The version of the format.");
    });

    it("writes a parameter's slider into the text, and nothing else", async () => {
        const text = (count, tint, x) => `{ "motes": 1, "parameters": {
  "count": ${count}, // how many
  "tint": "${tint}", "place": [${x}, 0, 0] },
  "emitters": [{ "emit": { "bursts": [{ "count": "count" }] },
    "start": { "life": 9, "position": "place", "color": "tint" } }] }`;
        await user.write(text(5, "#f00c", 0));
        await user.showTab("Parameters");
        assert.equal(await user.textOf("legend >> nth=0"), "counthow many");
        await page.getByRole("slider", { name: "count" }).fill("8");
        await page.getByRole("spinbutton", { name: "place x" }).fill("-0.25");
        await page.getByLabel("tint", { exact: true }).fill("#00ff00");
        await user.settle();
        assert.equal(await user.textOf("#count"), "8 particles");
        assert.equal(await user.color(), "green");
        await user.showTab("Text");
        assert.equal(await user.text(), text(8, "#00ff00cc", -0.25));
    });

    it("shows the same picture at a time, from whichever side that is reached", async () => {
        await user.write(dots("#f00"));
        const seek = async (step) => {
            await page.getByRole("slider", { name: "Time" }).fill(String(step));
            await user.settle();
            return (await user.picture()).hash;
        };
        const first = await seek(63);
        assert.equal(await user.textOf("#clock"), "1.05 s");
        assert.equal(await user.textOf("#count"), "10 particles");
        assert.notEqual(await seek(200), first);
        assert.equal(await seek(63), first);

        await page.getByRole("button", { name: "Play" }).click();
        await page.waitForFunction(() => document.querySelector("#time").valueAsNumber > 66);
        await page.getByRole("button", { name: "Pause" }).click();
        assert.equal(await seek(63), first);
    });

    it("draws again after its context was lost", async () => {
        await page.workers()[0].evaluate(() => {
            const { transferToImageBitmap } = OffscreenCanvas.prototype;
            OffscreenCanvas.prototype.transferToImageBitmap = function () {
                Object.assign(OffscreenCanvas.prototype, { transferToImageBitmap });
                const driver = this.getContext("webgl2").getExtension("WEBGL_lose_context");
                this.addEventListener("webglcontextlost", () =>
                    setTimeout(() => driver.restoreContext(), 300),
                );
                const picture = this.transferToImageBitmap();
                driver.loseContext();
                return picture;
            };
        });
        await user.write(dots("#00f"));
        await user.write(dots("#0f0"));
        assert.equal(await user.color(), "green");
    });

    it("keeps an edit through a reload at once, even a broken one", async () => {
        await user.paste('{ "motes": 1, "emitters": [{ oops');
        await user.reload();
        assert.equal(await user.text(), '{ "motes": 1, "emitters": [{ oops');
        assert.match(await user.textOf("#problems"), /^Line 1: /);
        await user.write(dots("#00f"));
        assert.equal(await user.color(), "blue");
    });

    it("keeps an edit when a preset is opened, and undoes a deletion", async () => {
        await page.evaluate(() => (location.hash = "preset=pickup"));
        await user.waitForName("pickup");
        await page.goBack();
        await user.waitForName("fire");
        assert.equal(await user.color(), "blue");

        await page.locator('[aria-label="Delete fire"]').dispatchEvent("click");
        await page.waitForSelector("#drafts li", { state: "detached" });
        await page.getByRole("button", { name: "Undo" }).click();
        await user.waitForName("fire");
        assert.equal(await user.color(), "blue");
    });

    it("warns when the browser has no room for an edit", async () => {
        await user.write(dots("#0f0", {}, { description: "x".repeat(6_000_000) }));
        assert.match(await user.textOf("#toast"), /cannot keep the effect/);
        assert.equal(await user.textOf("#kept"), "Not saved");
        await user.write(dots("#0f0"));
        assert.equal(await user.textOf("#kept"), "Saved in this browser");
    });
}
