// WebKitGTK, worked through its own WebDriver. It needs a display.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { test } from "node:test";
import { PNG } from "pngjs";
import { Host } from "./browser.js";
import { drawAndFire } from "./scenes.js";
import { eventually, PATIENCE, Picture, Visit } from "./visit.js";

const KEYS = { Space: " ", Control: "\uE009" };

async function freePort() {
    const server = createServer();
    await once(server.listen(0, "127.0.0.1"), "listening");
    const { port } = server.address();
    await once(server.close(), "close");
    return port;
}

/** Starts the browser, and gives a function that sends a command to its session. */
async function startWebKit(t) {
    const port = await freePort();
    const driver = spawn("WebKitWebDriver", [`--port=${port}`], { stdio: "ignore" });
    const send = async (path, body, method = body ? "POST" : "GET") => {
        const signal = AbortSignal.timeout(PATIENCE);
        const request = { method, body: JSON.stringify(body), signal };
        const { value } = await (await fetch(`http://127.0.0.1:${port}${path}`, request)).json();
        assert.ok(!value?.error, `${path}: ${value?.error} ${value?.message}`);
        return value;
    };
    const session = eventually(() => send("/status").catch(() => false))
        .then(() => send("/session", { capabilities: {} }))
        .then(({ sessionId }) => `/session/${sessionId}`);
    const end = (path) => send(path, undefined, "DELETE");
    t.after(() => session.then(end).finally(() => driver.kill()));
    return async (path, body) => send((await session) + path, body);
}

/** Only what drawing and firing need. */
class WebKitVisit extends Visit {
    #size;

    constructor(send) {
        super({ on() {}, title: () => send("/title") });
        this.send = send;
    }

    get size() {
        return this.#size;
    }

    #run(script) {
        return this.send("/execute/sync", { script, args: [] });
    }

    async loaded() {
        await eventually(() => this.#run("return document.getElementById('cover').hidden"));
        this.#size = await this.#run("return { width: innerWidth, height: innerHeight }");
    }

    async look() {
        const png = Buffer.from(await this.send("/screenshot"), "base64");
        return new Picture(PNG.sync.read(png), this);
    }

    press(chord) {
        const values = chord.split("+").map((key) => KEYS[key] ?? key);
        const actions = [
            ...values.map((value) => ({ type: "keyDown", value })),
            ...values.reverse().map((value) => ({ type: "keyUp", value })),
        ];
        return this.send("/actions", { actions: [{ type: "key", id: "keys", actions }] });
    }

    click(place) {
        return this.drag(place, place, 0);
    }

    drag(from, to, steps = 6) {
        const move = (share) => ({
            type: "pointerMove",
            x: Math.round(from.x + (to.x - from.x) * share),
            y: Math.round(from.y + (to.y - from.y) * share),
        });
        const actions = [
            move(0),
            { type: "pointerDown", button: 0 },
            ...Array.from({ length: steps }, (_, i) => move((i + 1) / steps)),
            { type: "pointerUp", button: 0 },
        ];
        return this.send("/actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
    }
}

test("WebKit draws, fires, leaves shortcuts alone, and keeps the work on a reload", async (t) => {
    const host = new Host();
    await host.start();
    t.after(() => host.stop());
    const send = await startWebKit(t);
    const visit = new WebKitVisit(send);
    await send("/window/rect", { width: 1000, height: 700 });
    await send("/url", { url: host.address });
    await visit.loaded();
    await drawAndFire(visit, { x: 1, y: 0 });

    // Taken as a plain 3, it would open an example, which has no unsaved changes.
    await visit.press("Control+3");
    await send("/refresh", {});
    await visit.loaded();
    await visit.isTitled("*Untitled");
});
