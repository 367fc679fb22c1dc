import assert from "node:assert/strict";
import { after, before, it } from "node:test";
import { dots } from "./samples.js";
import { phone, Visitor } from "./visitor.js";

export function inputDevices(site) {
    let user, page;
    before(async () => {
        user = await Visitor.arrive(site, `${site.url}#preset=pickup`, phone);
        page = user.page;
        await user.write(dots("#f00", {}, { dimensions: 3, parameters: { heat: 1 } }));
    });
    after(() => user.leave());

    /** Asserts that an action moves the camera, and that F puts it back. */
    async function movesCamera(action) {
        await page.locator("#picture").press("f");
        await user.settle();
        const fitted = await user.picture();
        await action();
        await user.settle();
        const moved = await user.picture();
        assert.notEqual(moved.hash, fitted.hash);
        await page.locator("#picture").press("f");
        await user.settle();
        assert.equal((await user.picture()).hash, fitted.hash);
        return moved.red / fitted.red;
    }

    async function touch(...steps) {
        const devTools = await page.context().newCDPSession(page);
        for (const [index, xs] of [...steps, []].entries()) {
            const type = index === 0 ? "touchStart" : xs.length > 0 ? "touchMove" : "touchEnd";
            const touchPoints = xs.map((x, id) => ({ x, y: 160, id }));
            await devTools.send("Input.dispatchTouchEvent", { type, touchPoints });
        }
    }

    it("orbits by mouse", () =>
        movesCamera(async () => {
            await page.mouse.move(100, 160);
            await page.mouse.down();
            await page.mouse.move(160, 170);
            await page.mouse.up();
        }));

    it("orbits by one finger, and zooms by two", async () => {
        await movesCamera(() => touch([100], [130], [160]));
        assert.ok((await movesCamera(() => touch([150, 210], [140, 220], [130, 230]))) > 1.2);
    });

    it("orbits and zooms by keys", async () => {
        await movesCamera(() => page.keyboard.press("ArrowLeft"));
        assert.ok((await movesCamera(() => page.keyboard.press("+"))) > 1.1);
        assert.ok((await movesCamera(() => page.keyboard.press("-"))) < 0.9);
    });

    it("reaches each control with Tab, and leaves the editor again", async () => {
        await page.locator("#new").focus();
        const reached = [];
        for (let i = 0; i < 13; i++) {
            await page.keyboard.press("Tab");
            reached.push(
                await page.evaluate(() => document.activeElement.id || document.activeElement.role),
            );
        }
        const preview = ["picture", "move", "background", "fit", "play", "rewind", "time", "speed"];
        assert.deepEqual(reached, [
            "open",
            "download",
            "share",
            ...preview,
            "show-text",
            "textbox",
        ]);
        await page.keyboard.press("Tab");
        assert.equal(await page.locator(".cm-content:focus").count(), 0);
    });

    it("fits each panel in a phone's width, with buttons that a finger can hit", async () => {
        for (const tab of ["Text", "Parameters", "Gallery"]) {
            await user.showTab(tab);
            const misfits = await page
                .locator("button, input, select, a, canvas")
                .evaluateAll((all) =>
                    all.flatMap((control) => {
                        const { left, right, width, height } = control.getBoundingClientRect();
                        const fits = left >= 0 && right <= 360 && Math.min(width, height) >= 32;
                        return control.checkVisibility() && !fits ? [control.outerHTML] : [];
                    }),
                );
            assert.deepEqual(misfits, []);
            assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
        }
    });

    it("plays the gallery's tiles, and opens one by keys", async () => {
        const tile = "#presets a:nth-child(2) canvas";
        await page.waitForSelector("#presets[aria-busy=false]");
        const still = await user.picture(tile);
        assert.ok(still.red > 0);
        await page.locator("#presets a[tabindex='0']").press("Space");
        while ((await user.picture(tile)).hash === still.hash) await page.waitForTimeout(100);
        await page.keyboard.press("Space");

        await page.keyboard.press("ArrowRight");
        await page.keyboard.press("ArrowRight");
        await page.keyboard.press("Enter");
        await user.waitForName("bubbles");
        assert.equal(await user.textOf("#presets [aria-current=true]"), "bubbles");
    });
}
