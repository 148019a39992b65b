import assert from "node:assert/strict";
import { test } from "node:test";
import { sharedBrowser } from "./browser.js";
import { NORTHWARD, openNorthward } from "./scenes.js";
import { CHOSEN, COMPLAINT, eventually } from "./visit.js";

const browser = sharedBrowser();
const storedCount = (visit) => visit.page.evaluate(() => localStorage.length);

async function visitAndEdit(user) {
    const visit = await browser.visit(user);
    await openNorthward(visit);
    await visit.press("f");
    await visit.isTitled("*north.json");
    return visit;
}

async function assertHasEdit(visit) {
    await visit.isTitled("*north.json");
    const scene = await visit.savedScene();
    assert.deepEqual([scene.tangents, scene.points], ["fit", NORTHWARD.points]);
}

test("unsaved work comes back after each reload, until it is saved", async (t) => {
    const visit = await visitAndEdit(await browser.user(t));
    await visit.reload();
    await visit.isTitled("*north.json");
    await visit.reload();
    await assertHasEdit(visit);
    assert.equal(await storedCount(visit), 0);
    await visit.reload();
    await visit.isTitled("Untitled");
});

test("a reload in the middle of a stroke keeps it", async (t) => {
    const visit = await browser.visit(await browser.user(t));
    await visit.page.mouse.move(100, 480);
    await visit.page.mouse.down();
    await visit.page.mouse.move(400, 480, { steps: 3 });
    await visit.reload();
    await visit.page.mouse.up();
    assert.equal((await visit.savedScene()).points.length, 4);
});

test("a tab's work is offered to another only once it has closed", async (t) => {
    const user = await browser.user(t);
    const first = await visitAndEdit(user);
    const locks = (visit) =>
        visit.page.evaluate(async () => (await navigator.locks.query()).held.length);
    await eventually(async () => (await storedCount(first)) === 2 && (await locks(first)) === 1);
    const second = await browser.visit(user);
    await eventually(async () => (await storedCount(second)) === 2);
    assert.equal((await second.look()).find(CHOSEN).area, 0);

    await first.page.close();
    await eventually(async () => (await locks(second)) === 0);
    await second.reload();
    await second.click(await second.shows(CHOSEN));
    await assertHasEdit(second);
});

test("work that another tab has discarded still outlasts a reload", async (t) => {
    const visit = await visitAndEdit(await browser.user(t));
    await eventually(async () => (await storedCount(visit)) === 2);
    await visit.page.evaluate(() => localStorage.clear());
    await visit.reload();
    await assertHasEdit(visit);
});

test("losing the graphics loses no work", async (t) => {
    const visit = await visitAndEdit(await browser.user(t));
    const graphics = await visit.page
        .locator("#canvas")
        .evaluateHandle((canvas) => canvas.getContext("webgl").getExtension("WEBGL_lose_context"));
    await graphics.evaluate((extension) => extension.loseContext());
    await visit.page.getByText("Broadside has stopped").waitFor();
    await Promise.all([
        visit.page.waitForEvent("load"),
        graphics.evaluate((extension) => void setTimeout(() => extension.restoreContext())),
    ]);
    await visit.loaded();
    await assertHasEdit(visit);
});

test("full storage gets a message, and the scene can still be saved", async (t) => {
    const user = await browser.user(t);
    await user.addInitScript(() => {
        for (let size = 1 << 23; size >= 1; size /= 2) {
            try {
                localStorage.setItem(size, "x".repeat(size));
            } catch {
                // Each half that fits fills more of it.
            }
        }
    });
    const visit = await visitAndEdit(user);
    await visit.shows(COMPLAINT);
    await assertHasEdit(visit);
});
