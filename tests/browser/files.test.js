import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { PNG } from "pngjs";
import { sharedBrowser, SITE } from "./browser.js";
import { NORTHWARD, openNorthward } from "./scenes.js";
import { COMPLAINT } from "./visit.js";

const browser = sharedBrowser();
const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** The same words in the same order, and numbers that differ by at most `error`. */
function assertAlike(actual, expected, error) {
    const NUMBER = /-?\d+(?:\.\d+)?(?:e[-+]?\d+)?/g;
    assert.equal(actual.replace(NUMBER, "#"), expected.replace(NUMBER, "#"));
    const numbers = expected.match(NUMBER);
    actual
        .match(NUMBER)
        .forEach((number, i) =>
            assert.ok(Math.abs(number - numbers[i]) <= error, `${number} is not ${numbers[i]}`),
        );
}

test("a saved scene opens again, and nothing is uploaded", async (t) => {
    const user = await browser.user(t);
    const requests = [];
    user.on("request", (request) => requests.push(`${request.method()} ${request.url()}`));
    const visit = await browser.visit(user);
    await visit.drag({ x: 100, y: 480 }, { x: 500, y: 480 });
    await visit.isTitled("*Untitled");
    const saved = await visit.download(() => visit.press("Control+s"));
    assert.equal(saved.name, "scene.json");
    assert.equal(JSON.parse(saved.bytes).points.length, 7);
    await visit.isTitled("scene.json");

    await visit.choose("New");
    await visit.open("航路 %s.json", saved.bytes);
    await visit.isTitled("航路 %s.json");
    assert.deepEqual(await visit.download(() => visit.choose("Save")), {
        ...saved,
        name: "航路 %s.json",
    });

    const ofSite = ["", ...readdirSync(SITE)].map((name) => `GET ${browser.address}${name}`);
    assert.deepEqual(
        requests.filter((request) => !ofSite.includes(request) && !request.startsWith("GET blob:")),
        [],
    );
});

test("a picker that swallows the button's release costs no click", async (t) => {
    const visit = await browser.visit(await browser.user(t));
    await openNorthward(visit);
    await visit.click({ x: 640, y: 22 });
    const open = { clientX: 700, clientY: 88, buttons: 1 };
    await visit.page.dispatchEvent("#canvas", "mousemove", open);
    await Promise.all([
        visit.page.waitForEvent("filechooser"),
        visit.page.dispatchEvent("#canvas", "mousedown", open),
    ]);
    await visit.click({ x: 100, y: 300 });
    assert.equal((await visit.savedScene()).targets.length, 1);
});

test("Save as takes a name that is typed or pasted", async (t) => {
    const visit = await browser.visit(await browser.user(t));
    await openNorthward(visit);
    await visit.page.evaluate(() => navigator.clipboard.writeText("é voyage"));
    await visit.choose("Save as");
    await visit.page.keyboard.type("a ");
    await visit.press("Control+v");
    const saved = await visit.download(() => visit.press("Enter"));
    assert.equal(saved.name, "a é voyage.json");
    assert.deepEqual(JSON.parse(saved.bytes).points, NORTHWARD.points);
});

test("a dropped file opens, and a bad one leaves the scene as it was", async (t) => {
    const visit = await browser.visit(await browser.user(t));
    await visit.drop("north.json", JSON.stringify(NORTHWARD));
    await visit.isTitled("north.json");
    await visit.drop("broken.json", '{"points": [');
    await visit.shows(COMPLAINT);
    assert.deepEqual((await visit.savedScene()).points, NORTHWARD.points);
    await visit.drop("game.csv", readFileSync(inProject("assets/tutorial-bug.csv"), "utf8"));
    await visit.isTitled("game.csv");
});

test("exports and traces are those of the Linux program", async (t) => {
    const folder = mkdtempSync(join(tmpdir(), "broadside-"));
    t.after(() => rmSync(folder, { recursive: true }));
    const linux = (...words) =>
        execFileSync(inProject("build/broadside"), words, { encoding: "utf8" });
    const visit = await browser.visit(await browser.user(t));
    const scene = inProject("assets/12-crossing.json");
    await visit.open("crossing.json", readFileSync(scene));
    await visit.isTitled("crossing.json");
    await visit.press("Space");
    for (const [tabs, extension] of ["tres", "json", "svg", "csv", "c", "cs"].entries()) {
        await visit.choose("Export as");
        for (let i = 0; i < tabs; i++) {
            await visit.press("Tab");
        }
        const { name, bytes } = await visit.download(() => visit.press("Enter"));
        assert.equal(name, `crossing-route.${extension}`);
        linux("export", scene, "-o", join(folder, name));
        assertAlike(String(bytes), readFileSync(join(folder, name), "utf8"), 1e-3);
    }
    for (const name of readdirSync(inProject("assets")).filter((file) => file.endsWith(".json"))) {
        await visit.drop(name, readFileSync(inProject(`assets/${name}`), "utf8"));
        await visit.isTitled(name);
        const trace = await visit.download(() => visit.press("Control+e"));
        assertAlike(String(trace.bytes), linux("trace", inProject(`assets/${name}`)), 1e-3);
    }
});

test("Screenshot, whose key is the browser's, is in the menu", async (t) => {
    const visit = await browser.visit(await browser.user(t));
    const { name, bytes } = await visit.download(() => visit.choose("Screenshot"));
    const { width, height } = PNG.sync.read(bytes);
    assert.deepEqual({ name, width, height }, { name: "scene.png", ...visit.size });
});
