import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, it } from "node:test";
import { unzipSync } from "fflate";
import { dots, foreign, png, textured, unityPackage } from "./samples.js";
import { Visitor } from "./visitor.js";

const [red, green, blue] = [png(255, 0, 0), png(0, 255, 0), png(0, 0, 255)];

function scratchFolder(test) {
    const folder = mkdtempSync(join(tmpdir(), "motes-drop-"));
    test.after(() => rmSync(folder, { recursive: true }));
    return folder;
}

export function files(site) {
    let user, page;
    before(async () => {
        user = await Visitor.arrive(site, `${site.url}#preset=pickup`);
        page = user.page;
    });
    after(() => user.leave());

    it("downloads the text as it is", async () => {
        const text = `// Ünïcode\n${JSON.stringify(dots("#f00"))}`;
        await user.write(text);
        const { name, bytes } = await user.download();
        assert.deepEqual([name, bytes.toString()], ["pickup.json", text]);
    });

    for (const [name, image, color] of [
        ["cocos.plist", green, "green"],
        ["starling.pex", blue, "blue"],
        ["libgdx.p", red, "red"],
        ["godot.tscn", green, "green"],
    ]) {
        it(`plays a dropped ${name} with its image`, async () => {
            await user.drop({ [name]: foreign[name], "spot.png": image });
            await user.waitForName(name.split(".")[0]);
            assert.equal(await user.color(), color);
            assert.match(await user.text(), /"motes": 1/);
        });
    }

    it("plays any prefab of a dropped Unity package, with its material", async (t) => {
        await user.drop({ "pack.unitypackage": unityPackage(scratchFolder(t), blue) });
        await page.getByRole("button", { name: "pack.unitypackage/Assets/Second.prefab" }).click();
        await user.waitForName("Second");
        assert.equal(await user.color(), "blue");
    });

    it("gives an image that comes later to an imported effect", async () => {
        await user.drop({ "pixi.json": foreign["pixi.json"] });
        await user.waitForName("pixi");
        assert.match(await user.textOf("#problems .warning"), /texture/);
        await user.drop({ "any.png": red });
        await user.waitForColor("red");
    });

    it("names a missing image, and finds it when it is dropped without its folder", async () => {
        const saved = `\uFEFF${JSON.stringify(textured("../art/Spot.png"), null, 1)}`;
        await user.drop({ "mine.json": saved.replaceAll("\n", "\r\n"), "unused.png": red });
        await user.waitForName("mine");
        assert.match(await user.textOf("#problems"), /^Line \d+: .*Spot\.png/);
        await user.drop({ "spot.png": green });
        await user.waitForColor("green");
    });

    it("keeps images through a reload", async () => {
        await user.reload();
        assert.equal(await user.color(), "green");
    });

    it("downloads an archive with each image where the effect looks, and opens that", async () => {
        const { name, bytes } = await user.download();
        const entries = unzipSync(bytes);
        assert.deepEqual(Object.keys(entries), ["effects/mine.json", "art/Spot.png"]);
        assert.deepEqual(Buffer.from(entries["art/Spot.png"]), green);
        await page.locator("#chosen-files").setInputFiles({ name, mimeType: "", buffer: bytes });
        await user.waitForName("mine-2");
        assert.equal(await user.color(), "green");
    });

    it("shares a link that plays in another browser, where an edit then survives", async () => {
        const friend = await Visitor.arrive(site, await user.share());
        assert.equal(await friend.text(), await user.text());
        assert.equal(await friend.color(), "green");
        await friend.write(dots("#00f"));
        await friend.reload();
        assert.equal(await friend.color(), "blue");
        await friend.leave();
    });

    it("asks which effect of a dropped folder to play, and plays one inside another", async (t) => {
        const folder = scratchFolder(t);
        mkdirSync(join(folder, "fx/parts"), { recursive: true });
        const write = (path, effect) => writeFileSync(join(folder, path), JSON.stringify(effect));
        write("fx/outer.json", { motes: 1, emitters: [{ effect: "parts/inner.json" }] });
        write("fx/parts/inner.json", textured("spot.png"));
        write("fx/plain.json", dots("#f00"));
        writeFileSync(join(folder, "fx/parts/spot.png"), blue);

        const devTools = await page.context().newCDPSession(page);
        const data = { items: [], files: [join(folder, "fx")], dragOperationsMask: 1 };
        for (const type of ["dragEnter", "dragOver", "drop"]) {
            await devTools.send("Input.dispatchDragEvent", { type, x: 100, y: 150, data });
        }
        const choices = page.locator("#choices button");
        await choices.first().waitFor();
        assert.deepEqual(await choices.allTextContents(), ["fx/outer.json", "fx/plain.json"]);
        await choices.first().click();
        await user.waitForName("outer");
        assert.equal(await user.color(), "blue");
    });

    it("says where a dropped file is damaged, and keeps what is open", async () => {
        await user.drop({ "cut.plist": foreign["cocos.plist"].slice(0, 300) });
        assert.match(await user.textOf("#toast.error:not(:empty)"), /^cut\.plist:\d+:\d+: /);
        await user.drop({
            "wide.json": Buffer.from(`\uFEFF${JSON.stringify(dots("#f00"))}`, "utf16le"),
        });
        await page.getByText("UTF-16").waitFor();
        await user.drop({ "notes.txt": "No effect." });
        await page.getByText("Found no effect").waitFor();
        assert.equal(await user.textOf("#name"), "outer");
    });
}
