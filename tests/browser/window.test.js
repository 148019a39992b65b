import assert from "node:assert/strict";
import { test } from "node:test";
import { Browser, DESKTOP, sharedBrowser, SITE } from "./browser.js";
import { drawAndFire, openNorthward } from "./scenes.js";
import { eventually, PANEL, Visit } from "./visit.js";

const browser = sharedBrowser();

test("the battery on the clicked side is lit", async (t) => {
    const visit = await browser.visit(await browser.user(t));
    for (const way of [
        { x: 1, y: 0 },
        { x: 0, y: -1 },
        { x: -1, y: 0 },
        { x: 0, y: 1 },
    ]) {
        await drawAndFire(visit, way);
    }
});

test("it runs from a disk", async (t) => {
    const visit = await browser.visit(await browser.user(t), new URL("index.html", SITE).href);
    await drawAndFire(visit, { x: 1, y: 0 });
    const drawn = await visit.copyLink();
    await visit.reload();
    assert.equal(await visit.copyLink(), drawn);
});

test("it runs without WebGL, on a dense screen", async (t) => {
    const plain = new Browser();
    await plain.start("--disable-3d-apis");
    const user = await plain.user(t, { ...DESKTOP, deviceScaleFactor: 2 });
    t.after(() => plain.stop());
    const visit = await plain.visit(user);
    // Enlarged smoothly, thin shapes would have no pixel of their exact colour.
    await visit.page.addStyleTag({ content: "#canvas { image-rendering: pixelated }" });
    await drawAndFire(visit, { x: 0, y: 1 });
});

test("it says that it is loading, and why it could not", async (t) => {
    const visit = new Visit(await (await browser.user(t)).newPage());
    const script = new Promise((resolve) => visit.page.route("**/broadside.js", resolve));
    await visit.page.goto(browser.address, { waitUntil: "commit" });
    await visit.page.getByText("Loading…").waitFor();
    await (await script).fulfill({ contentType: "text/javascript", body: "" });
    await visit.page.getByText("Broadside has stopped").waitFor();
});

test("it fills the page at the device's own resolution", async (t) => {
    const visit = await browser.visit(await browser.user(t));
    const session = await visit.page.context().newCDPSession(visit.page);
    const hasPixels = (...size) =>
        eventually(
            async () =>
                String(size) ===
                (await visit.page
                    .locator("#canvas")
                    .evaluate((canvas) => `${canvas.width},${canvas.height}`)),
        );
    await openNorthward(visit);
    for (const [width, height] of [
        [1000, 380],
        [340, 700],
        [700, 500],
    ]) {
        await visit.page.setViewportSize({ width, height });
        await hasPixels(width, height);
        const corner = { x: width - 3, y: height - 3, width: 3, height: 3 };
        await eventually(async () => (await visit.look()).find(PANEL, corner).area === 9);
    }
    await session.send("Emulation.setDeviceMetricsOverride", {
        width: 700,
        height: 500,
        deviceScaleFactor: 1.5,
        mobile: false,
    });
    // Unlike a real screen, that leaves media queries unchecked until something else changes.
    await visit.page.emulateMedia({ media: "screen" });
    await hasPixels(1050, 750);
});

test("it asks for no frame while nothing moves", async (t) => {
    const user = await browser.user(t);
    await user.addInitScript(() => {
        const request = requestAnimationFrame;
        let asked = 0;
        window.requestAnimationFrame = (callback) => (asked++, request(callback));
        window.framesAskedInNext = async (count) => {
            const before = asked;
            while (count-- > 0) {
                await new Promise(request);
            }
            return asked - before;
        };
    });
    const visit = await browser.visit(user);
    const asked = () => visit.page.evaluate(() => window.framesAskedInNext(10));
    await eventually(async () => (await asked()) >= 9);
    await visit.press("Space");
    await eventually(async () => (await asked()) === 0);
    await visit.press("Space");
    await eventually(async () => (await asked()) >= 9);
});

test("the browser keeps its own keys, and gives up ours", async (t) => {
    const visit = await browser.visit(await browser.user(t));
    await openNorthward(visit);
    const isTaken = (init) =>
        visit.page.evaluate(
            (key) =>
                !document.body.dispatchEvent(
                    new KeyboardEvent("keydown", { ...key, bubbles: true, cancelable: true }),
                ),
            init,
        );
    const chord = (letter, held) => ({
        key: letter.toLowerCase(),
        code: `Key${letter}`,
        keyCode: letter.charCodeAt(0),
        [held]: true,
    });
    for (const held of ["ctrlKey", "metaKey"]) {
        assert.equal(await isTaken(chord("R", held)), false);
        assert.equal(await isTaken(chord("L", held)), false);
        assert.equal(await isTaken(chord("Y", held)), true);
    }
    assert.equal(await isTaken({ key: "F5", code: "F5", keyCode: 116 }), false);
    assert.equal(await isTaken({ key: "F1", code: "F1", keyCode: 112 }), true);
    await visit.page.dispatchEvent("body", "keyup", { key: "F1", code: "F1", keyCode: 112 });
    await visit.press("Escape");

    // As in WebKit, which sends a shortcut as a character too. AltGr does type one.
    const type = (key, held) =>
        visit.page.dispatchEvent("body", "keypress", { key, charCode: key.charCodeAt(0), ...held });
    for (const held of ["ctrlKey", "metaKey", "altKey"]) {
        await type("3", { [held]: true });
        await type("m", { [held]: true });
    }
    await visit.look();
    assert.equal(await visit.page.title(), "north.json - Broadside");
    await type("]", { ctrlKey: true, altKey: true });
    await visit.isTitled("*north.json");

    // As on macOS: two presses with Cmd held, and no release between them.
    await visit.page.keyboard.down("Meta");
    for (let presses = 0; presses < 2; presses++) {
        assert.equal(
            (await visit.download(() => isTaken(chord("S", "metaKey")))).name,
            "north.json",
        );
    }
});
