import assert from "node:assert/strict";
import { test } from "node:test";
import { sharedBrowser } from "./browser.js";
import { NORTHWARD, openNorthward } from "./scenes.js";
import { CHOSEN, COMPLAINT, eventually } from "./visit.js";

const browser = sharedBrowser();
const storedCount = (visit, part = "/unsaved-") =>
    visit.page.evaluate(
        (words) => Object.keys(localStorage).filter((path) => path.includes(words)).length,
        part,
    );
const lockCount = (visit) =>
    visit.page.evaluate(async () => (await navigator.locks.query()).held.length);

/** The browser's storage has room for only one copy of it. */
const LARGE = JSON.stringify({
    ...NORTHWARD,
    points: Array.from({ length: 90_000 }, (_, i) => [1000.25 + i / 8, 100.5, 1000.125]),
});

const wasFull = (visit) => visit.page.evaluate(() => window.store.wasFull);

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
    await visit.isTitled("north.json");
});

test("a reload keeps the view, the overlays, and a link that undo brought back", async (t) => {
    const sender = await browser.visit(await browser.user(t));
    await sender.press("2");
    const visit = await browser.visit(await browser.user(t), await sender.copyLink());
    for (const keys of [["v", "c"], ["v", "f", "Control+z"]]) {
        for (const key of keys) {
            await visit.press(key);
        }
        // The tab notes what it shows in its next frame, once the copy of unsaved work is in step.
        await visit.look();
        await eventually(async () => (await storedCount(visit)) === 0);
        const copy = await visit.duplicate();
        const link = await copy.copyLink();
        await copy.page.close();
        await visit.reload();
        assert.equal(await visit.copyLink(), link);
        assert.notEqual(link, sender.page.url());
    }
});

test("a scene with no room for two copies keeps each edit across reloads", async (t) => {
    const visit = await browser.visit(await browser.user(t));
    await visit.open("large.json", LARGE);
    await visit.isTitled("large.json");
    for (let edits = 0; edits < 2; edits++) {
        await visit.press("]");
        await visit.isTitled("*large.json");
        await visit.reload();
        await visit.isTitled("*large.json");
    }
    const sizes = await visit.page.evaluate(() =>
        Object.values(localStorage).map((value) => value.length),
    );
    assert.equal(sizes.length, 2);
    assert.ok(2 * Math.max(...sizes) > 5 * 2 ** 20);
    assert.equal((await visit.savedScene()).max_waypoints, 5);
});

/** Closes the tab, and opens another once the browser has let go of the first one's folder. */
async function closeAndComeBack(user, visit) {
    await visit.page.evaluate(() => dispatchEvent(new PageTransitionEvent("pagehide")));
    await visit.page.close();
    const next = await browser.visit(user);
    await eventually(async () => (await lockCount(next)) === 0);
    await next.reload();
    return next;
}

test("a large scene from a closed tab keeps its edits, in its old copy's room", async (t) => {
    const user = await browser.user(t);
    let visit = await browser.visit(user);
    await visit.open("large.json", LARGE);
    await visit.isTitled("large.json");
    // The copy of this download must give way too.
    await visit.savedScene();
    assert.equal(await storedCount(visit, "downloaded"), 2);
    for (let edits = 0; edits < 2; edits++) {
        await visit.press("]");
        await visit.isTitled("*large.json");
        visit = await closeAndComeBack(user, visit);
        await visit.click(await visit.shows(CHOSEN));
        await visit.isTitled("*large.json");
        assert.ok((await visit.look()).find(COMPLAINT).area < 100);
    }
    assert.equal((await visit.savedScene()).max_waypoints, 5);
});

test("a save whose download is cancelled can be had again, and is not announced", async (t) => {
    const user = await browser.user(t);
    const first = await visitAndEdit(user);
    await first.savedScene();
    const second = await closeAndComeBack(user, first);
    assert.equal((await second.look()).find(CHOSEN).area, 0);
    await second.choose("Unsaved work");
    await second.click(await second.shows(CHOSEN));
    await assertHasEdit(second);
});

for (const hasLocks of [true, false]) {
    test(`a duplicated tab leaves the first one's copy, locks: ${hasLocks}`, async (t) => {
        const user = await browser.user(t);
        await user.addInitScript((keep) => keep || delete Navigator.prototype.locks, hasLocks);
        const first = await visitAndEdit(user);
        await eventually(async () => (await storedCount(first)) === 2);
        // As if it were killed: it can put nothing back.
        await first.page.evaluate(() => void (Storage.prototype.setItem = () => {}));
        const second = await first.duplicate();
        await second.isTitled("*north.json");
        await second.drag({ x: 100, y: 480 }, { x: 500, y: 480 });
        await second.reload();
        const kept = await second.page.evaluate(() =>
            Object.entries(localStorage)
                .filter(([path]) => path.endsWith(".json"))
                .map(([, value]) => JSON.parse(value.replace(/.*/, "")).points.length),
        );
        assert.deepEqual(kept.sort(), [3, 7]);
    });
}

test("another file of the same name is not taken for a change to the first", async (t) => {
    const visit = await visitAndEdit(await browser.user(t));
    await visit.reload();
    await visit.open("north.json", JSON.stringify({ ...NORTHWARD, speed: 400 }));
    await visit.isTitled("north.json");
    await visit.press("Control+z");
    await assertHasEdit(visit);
    assert.ok((await visit.look()).find(COMPLAINT).area < 100);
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
    await eventually(async () => (await storedCount(first)) === 2);
    await eventually(async () => (await lockCount(first)) === 1);
    const second = await browser.visit(user);
    await eventually(async () => (await storedCount(second)) === 2);
    assert.equal((await second.look()).find(CHOSEN).area, 0);

    await first.page.close();
    await eventually(async () => (await lockCount(second)) === 0);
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
    assert.equal(await wasFull(visit), true);
    // The tab's own storage still has room, but a closed tab would lose it, so leaving needs a yes.
    const questions = [];
    visit.page.on("dialog", (box) => (questions.push(box.type()), box.accept()));
    await visit.reload();
    assert.deepEqual(questions, ["beforeunload"]);
    await assertHasEdit(visit);
});

test("blocked storage is not called full", async (t) => {
    const user = await browser.user(t);
    await user.addInitScript(() => {
        for (const name of ["localStorage", "sessionStorage"]) {
            Object.defineProperty(window, name, {
                get() {
                    throw new DOMException("Access is denied", "SecurityError");
                },
            });
        }
    });
    const visit = await visitAndEdit(user);
    await visit.shows(COMPLAINT);
    assert.equal(await wasFull(visit), false);
    await assertHasEdit(visit);
});
