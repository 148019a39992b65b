import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { deflateSync, inflateSync } from "node:zlib";
import { PHONE, sharedBrowser } from "./browser.js";
import { NORTHWARD, openNorthward } from "./scenes.js";
import { CHOSEN, COMPLAINT, eventually } from "./visit.js";

const browser = sharedBrowser();

// With nothing packed, as a release made them.
const linkTo = (text) => `${browser.address}#scene=${deflateSync(text).toString("base64url")}`;
const textOf = (link) => String(inflateSync(Buffer.from(link.split("#scene=")[1], "base64url")));
const NORTHWARD_TEXT = `top\nnone\n${JSON.stringify(NORTHWARD)}`;

test("a colleague who follows a link gets the same voyage, view and overlays", async (t) => {
    const sender = await browser.visit(await browser.user(t));
    await sender.drag({ x: 100, y: 480 }, { x: 500, y: 380 });
    await sender.click({ x: 300, y: 100 });
    for (const key of ["Space", "v", "c"]) {
        await sender.press(key);
    }
    const link = await sender.copyLink();
    assert.match(textOf(link), /^tilted\n.*compare.*\n\{/);

    const colleague = await browser.visit(await browser.user(t), link);
    const traceOf = (visit) => visit.download(() => visit.choose("Trace"));
    assert.deepEqual(await traceOf(colleague), await traceOf(sender));
    assert.equal(await colleague.copyLink(), link);
    assert.deepEqual(
        browser.requests.filter((request) => request.includes("scene")),
        [],
    );
});

test("a link pasted over unsaved work can be undone, and then leaves the address", async (t) => {
    const visit = await browser.visit(await browser.user(t));
    await visit.drag({ x: 100, y: 480 }, { x: 500, y: 480 });
    await visit.isTitled("*Untitled");
    await visit.page.goto(linkTo(NORTHWARD_TEXT));
    await visit.isTitled("Untitled");
    assert.deepEqual(
        JSON.parse(textOf(await visit.copyLink()).replace(/^.*\n.*\n/, "")).points,
        NORTHWARD.points,
    );
    await visit.press("Control+z");
    await eventually(() => visit.page.url() === browser.address);
    assert.equal((await visit.savedScene()).points.length, 7);
});

test("unsaved work under a link is offered after a reload", async (t) => {
    const visit = await browser.visit(await browser.user(t));
    await visit.drag({ x: 100, y: 480 }, { x: 500, y: 480 });
    await visit.isTitled("*Untitled");
    await visit.page.goto(linkTo(NORTHWARD_TEXT));
    await visit.isTitled("Untitled");
    await visit.reload();
    await visit.click(await visit.shows(CHOSEN));
    assert.equal((await visit.savedScene()).points.length, 7);
});

test("each release's link opens its whole scene, in its view", async (t) => {
    const releases = new URL("../releases/", import.meta.url);
    const pinned = readdirSync(releases).filter((name) =>
        existsSync(new URL(`${name}/link.txt`, releases)),
    );
    assert.ok(pinned.length > 0);
    for (const release of pinned) {
        const read = (name) => readFileSync(new URL(`${release}/${name}`, releases), "utf8");
        const link = browser.address + read("link.txt").trim();
        const visit = await browser.visit(await browser.user(t), link);
        const head = (address) => textOf(address).split("\n", 2);
        assert.deepEqual(head(await visit.copyLink()), head(link));
        const scene = await visit.savedScene();
        await visit.open("pinned.json", read("every-field.json"));
        await visit.isTitled("pinned.json");
        assert.deepEqual(scene, await visit.savedScene());
    }
});

test("a link opens whatever chat or mail has put after it", async (t) => {
    const link = linkTo(NORTHWARD_TEXT);
    const visit = await browser.visit(await browser.user(t));
    const tails = [").", "?utm_source=x", "&a=b", "%20!", "_", "--", "__,", "#more", "/"];
    for (const address of [...tails.map((tail) => link + tail), link.replace("=", "%3D")]) {
        await visit.choose("New");
        await visit.page.evaluate(() => (window.told = []));
        await visit.page.goto(address);
        await visit.isTold(/^link/);
    }
    assert.deepEqual((await visit.savedScene()).points, NORTHWARD.points);
});

test("a finger's stroke of 400 points fits a chat message, with the same voyage", async (t) => {
    const sender = await browser.visit(await browser.user(t, PHONE));
    // All at once, since each real touch would wait for a frame.
    await sender.page.evaluate(() => {
        const target = document.getElementById("canvas");
        const send = (type, i) => {
            const clientX = 195 + 150 * Math.sin(i / 31) + Math.sin(i * i);
            const clientY = 680 - 1.1 * i + 40 * Math.sin(i / 17) + Math.cos(i * i * i);
            const changedTouches = [new Touch({ identifier: 1, target, clientX, clientY })];
            const touches = type === "touchend" ? [] : changedTouches;
            target.dispatchEvent(new TouchEvent(type, { touches, changedTouches, bubbles: true }));
        };
        send("touchstart", 0);
        for (let i = 1; i <= 410; i++) {
            send("touchmove", i);
        }
        send("touchend", 410);
    });
    const link = await sender.copyLink();
    t.diagnostic(`${link.length} characters`);
    assert.ok(link.length < 2000);
    const colleague = await browser.visit(await browser.user(t), link);
    const scene = await colleague.savedScene();
    assert.ok(scene.points.length >= 400);
    assert.deepEqual(scene, await sender.savedScene());
});

test("a link that is too long for chat says so", async (t) => {
    const points = Array.from({ length: 2000 }, (_, i) => [i, 0, (i * i * i) % 997]);
    const visit = await browser.visit(await browser.user(t));
    await visit.open("long.json", JSON.stringify({ ...NORTHWARD, points }));
    await visit.isTitled("long.json");
    const { length } = await visit.copyLink();
    await visit.isTold(new RegExp(`^remark: .* ${length.toLocaleString("en")} characters`));
});

test("a damaged link gets a message", async (t) => {
    const link = linkTo(NORTHWARD_TEXT);
    const user = await browser.user(t);
    const flipped = link.slice(0, -20) + (link.at(-20) === "A" ? "B" : "A") + link.slice(-19);
    for (const damaged of [
        link.slice(0, -4),
        flipped,
        linkTo('top\nnone\n{"points": {"~": [[1, "CC"], [1, "C"]]}}'),
        linkTo(`top\nnone\n{"points": {"~": [[1, "${"A".repeat(2e7)}"]]}}`),
        `${browser.address}#sce`,
        linkTo('top\nnone\n{"speed": "fast"}'),
        linkTo("x".repeat(2e7)),
    ]) {
        const visit = await browser.visit(user, damaged);
        await visit.shows(COMPLAINT);
        await visit.page.close();
    }
});

test("a scene too large for a link gets a message", async (t) => {
    const noise = (i) => createHash("sha256").update(String(i)).digest().readUInt16BE() / 1000;
    const points = Array.from({ length: 20_000 }, (_, i) => [i / 50, 0, noise(i)]);
    const visit = await browser.visit(await browser.user(t));
    await visit.open("long.json", JSON.stringify({ ...NORTHWARD, points }));
    await visit.isTitled("long.json");
    assert.ok((await visit.look()).find(COMPLAINT).area < 100);
    await visit.choose("Copy link");
    await visit.shows(COMPLAINT);
    assert.equal(visit.page.url(), browser.address);
});

test("with no clipboard, as on plain HTTP, the link is still in the address", async (t) => {
    const user = await browser.user(t);
    await user.addInitScript(
        () => delete Navigator.prototype.clipboard && delete Navigator.prototype.locks,
    );
    const visit = await browser.visit(user);
    await openNorthward(visit);
    await visit.choose("Copy link");
    await eventually(() => visit.page.url().includes("#"));
    assert.match(textOf(visit.page.url()), /"speed":500/);
});

test("a browser that cannot unpack a link says which can", async (t) => {
    const user = await browser.user(t);
    await user.addInitScript(
        () => delete window.CompressionStream && delete window.DecompressionStream,
    );
    const visit = await browser.visit(user, linkTo(NORTHWARD_TEXT));
    await visit.isTold(/^fault: .*Firefox 113, Safari 16.4/);
    await visit.page.evaluate(() => (window.told = []));
    await visit.choose("Copy link");
    await visit.isTold(/^fault: .*Firefox 113, Safari 16.4/);
});

test("a browser too old for the program says which will do", async (t) => {
    const user = await browser.user(t);
    await user.addInitScript(() => location.protocol === "http:" && delete window.WebAssembly);
    const page = await user.newPage();
    await page.goto(browser.address);
    await page.getByText("Firefox 90, Safari 15").waitFor();
});

test("a phone on its side has Copy link in sight", async (t) => {
    const viewport = { width: 844, height: 390 };
    const visit = await browser.visit(await browser.user(t, { ...PHONE, viewport }));
    await visit.tap({ x: 586, y: 22 });
    // The last of the second column.
    await visit.tap({ x: 640, y: 46 + 3.5 * 44 });
    await visit.isTold(/^remark: Link copied/);
});
