import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { after, before, it } from "node:test";
import { zipSync } from "fflate";
import { dots, textured } from "./samples.js";
import { Visitor } from "./visitor.js";

function archive(name, effect) {
    return Buffer.from(zipSync({ [`${name}.json`]: Buffer.from(JSON.stringify(effect)) }));
}

export function untrusted(site) {
    let user, page, elsewhere;
    // It stands for any other site, and must hear nothing.
    const heard = [];
    const other = createServer((request, response) => {
        heard.push(request.url);
        response.writeHead(200, { "Access-Control-Allow-Origin": "*" }).end();
    });
    before(async () => {
        await once(other.listen(0, "127.0.0.1"), "listening");
        elsewhere = `http://127.0.0.1:${other.address().port}`;
        user = await Visitor.arrive(site, `${site.url}#effect=not-a-link`);
        page = user.page;
    });
    after(async () => {
        other.close();
        await user.leave();
    });

    const follow = (bytes) =>
        page.evaluate((code) => (location.hash = `effect=${code}`), bytes.toString("base64url"));
    async function complaintOf(action) {
        await page.getByRole("button", { name: "Dismiss" }).click();
        await action();
        return user.textOf("#toast.error:not(:empty)");
    }

    it("refuses a link that is damaged, cut short or too large, and still shows an effect", async () => {
        assert.match(await user.textOf("#toast"), /cut short or damaged/);
        assert.equal(await user.color(), "red");
        const whole = archive("cut", dots("#00f"));
        assert.match(
            await complaintOf(() => follow(whole.subarray(0, -30))),
            /cut short or damaged/,
        );
        // This archive's directory says that its file unpacks to 300 MB.
        const large = archive("large", randomBytes(400_000).toString("base64"));
        large.writeUInt32LE(3e8, large.lastIndexOf("PK\x01\x02") + 24);
        assert.match(await complaintOf(() => follow(large)), /more than 256 MB/);
    });

    it("shows markup in names, descriptions, comments and errors as text", async () => {
        const markup = `<img class=planted src=${elsewhere}/markup>`;
        const visit = () =>
            page.evaluate((name) => (location.hash = `preset=${name}`), "<b class=planted>");
        assert.match(await complaintOf(visit), /<b class=planted>/);
        await follow(archive("<b class=planted>", dots("#00f", {}, { description: markup })));
        await user.waitForName("_b class=planted_");
        assert.equal(await user.textOf("#description"), markup);
        await user.write(
            `{ "motes": 1, "parameters": { "a": 1 // ${markup}\n}, "emitters": [{}] }`,
        );
        assert.equal(await user.textOf("legend small"), markup);
        await user.write(dots("#00f", { "<b class=planted>": 1 }));
        assert.match(await user.textOf("#problems"), /<b class=planted>/);
        assert.equal(await page.locator(".planted").count(), 0);
    });

    it("fetches nothing that a link's effect names", async () => {
        const effects = [
            textured(`${elsewhere}/texture.png`),
            textured(`${elsewhere.slice("http:".length)}/texture.png`),
            textured("/named-here.png"),
            dots("#fff", { draw: { type: "mesh", mesh: `${elsewhere}/mesh.gltf` } }),
            { motes: 1, emitters: [{ effect: `${elsewhere}/inner.json` }] },
        ];
        for (const [index, effect] of effects.entries()) {
            await follow(
                archive(`link${index}`, { $schema: `${elsewhere}/schema.json`, ...effect }),
            );
            await user.waitForName(`link${index}`);
            assert.match(await user.textOf("#problems .error"), /not among the files/);
        }
        await page.locator(".cm-content").press("Control+Home");
        await page.keyboard.press("ArrowRight");
        await page.keyboard.press("Control+Space");
        await page.getByRole("option", { name: "dimensions" }).waitFor();
        await page.keyboard.press("Escape");
        const isOurs = (url) =>
            url.replace(/^blob:/, "").startsWith(site.url) && !/named-here/.test(url);
        assert.deepEqual(
            user.requests.filter((url) => !isOurs(url)),
            [],
        );
        assert.deepEqual(heard, []);
    });

    it("has a policy that keeps the page and its workers from other sites", async () => {
        assert.deepEqual(user.faults, []);
        for (const scope of [page, page.workers()[0]]) {
            await assert.rejects(scope.evaluate((url) => fetch(url), `${elsewhere}/policy`));
        }
        assert.deepEqual(heard, []);
        user.faults = user.faults.filter((fault) => !fault.includes("/policy"));
    });

    it("limits an effect that multiplies", async () => {
        const on = [{ event: "death", spawn: "cell", count: 20 }];
        const cell = {
            name: "cell",
            emit: { rate: 60 },
            start: { life: 0.05 },
            draw: { type: "none" },
        };

        await user.write({ motes: 1, emitters: [{ ...cell, on }] });
        assert.match(await user.textOf("#notice"), /at most 100,000 particles/);
    });

    it("shrinks the picture of an effect that covers it thousands of times", async () => {
        const { width } = await user.picture();
        const start = { life: 9, size: 50, color: "#0f0" };
        await page.locator("#picture").press("+");
        await user.write(dots("", { emit: { bursts: [{ count: 4000 }] }, start }));
        assert.equal(await user.color(), "green");
        assert.ok((await user.picture()).width < width / 2);
    });

    it("takes an edit while 100,000 particles each fill the picture", async () => {
        const start = { life: 99, size: 50, color: "#00f" };
        await user.write(dots("", { emit: { bursts: [{ count: 100_000 }] }, start }));
        assert.equal(await user.color(), "blue");
        await user.write(dots("#0f0"));
        assert.equal(await user.color(), "green");
    });

    it("does not draw more triangles than a GPU can", async () => {
        const draw = { type: "mesh", mesh: "builtin:sphere" };
        await user.write(dots("#0f0", { emit: { bursts: [{ count: 50_000 }] }, draw }));
        assert.match(await user.textOf("#notice"), /too many triangles/);
    });

    it("takes an edit while an effect holds its worker", async () => {
        const noise = (_, i) => ({ type: "noise", strength: 1, frequency: 1 + i });
        const update = Array.from({ length: 100 }, noise);
        const crowd = { bursts: [{ count: 100_000 }] };
        await user.paste(dots("#0f0", { emit: crowd, update, prewarm: 1.5 }));
        await page.getByText("Working…").waitFor();
        await user.write(dots("#00f"));
        await page.locator("#picture").press("f");
        await user.settle();
        assert.equal(await user.color(), "blue");
    });
}
