import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, sharedBrowser } from "./browser.js";
import { fireEachSide, NORTHWARD, openNorthward, setsOff } from "./scenes.js";
import { eventually, step } from "./visit.js";

const browser = sharedBrowser();
const PAUSE_BUTTON = { x: 74, y: 778 };
const SETTINGS_BUTTON = { x: 215, y: 822 };
const WAYPOINTS_NUMBER = { x: 338, y: 626 };

/** Once the ship has arrived and the camera has settled. */
function shipAtRest(visit) {
    let last;
    return eventually(async () => {
        const [before, now] = [last, (last = await visit.ship())];
        return now.area > 20 && now.x === before?.x && now.y === before?.y && now;
    });
}

test("a finger draws, and a tap lights that side's battery", async (t) => {
    const visit = await browser.visit(await browser.user(t, PHONE));
    const [start, way] = [
        { x: 195, y: 600 },
        { x: 0, y: -1 },
    ];
    await visit.choose("New");
    await visit.swipe([[start, step(start, way, 400)]]);
    await setsOff(visit, start, way);
    await visit.tap(PAUSE_BUTTON);
    await fireEachSide(visit, way, (place) => visit.tap(place));
    const scene = await visit.savedScene();
    assert.deepEqual([scene.points.length, scene.targets.length], [7, 2]);
});

test("two fingers pan and zoom, and draw nothing", async (t) => {
    const visit = await browser.visit(await browser.user(t, PHONE));
    await openNorthward(visit);
    const ship = await shipAtRest(visit);
    // The fingers close to half their distance, so all comes half as far from their middle.
    await visit.swipe([
        [
            { x: 40, y: 600 },
            { x: 150, y: 650 },
        ],
        [
            { x: 240, y: 600 },
            { x: 250, y: 650 },
        ],
    ]);
    const expected = { x: 200 + (ship.x - 140) / 2, y: 650 + (ship.y - 600) / 2 };
    await eventually(async () => {
        const now = await visit.ship();
        return Math.hypot(now.x - expected.x, now.y - expected.y) < 8;
    });
    const scene = await visit.savedScene();
    assert.deepEqual([scene.points, scene.targets], [NORTHWARD.points, []]);
});

test("a touch that the system takes over is no tap and no stroke", async (t) => {
    const visit = await browser.visit(await browser.user(t, PHONE));
    await openNorthward(visit);
    const from = { x: 4, y: 400 };
    for (const length of [6, 26, 200]) {
        await visit.swipe([[from, step(from, { x: 1, y: 0 }, length)]], "touchCancel");
    }
    const scene = await visit.savedScene();
    assert.deepEqual([scene.points, scene.targets], [NORTHWARD.points, []]);
});

test("turning the phone in the middle of a stroke changes nothing", async (t) => {
    const visit = await browser.visit(await browser.user(t, PHONE));
    await openNorthward(visit);
    const from = { x: 40, y: 300 };
    await visit.swipe([[from, step(from, { x: 1, y: 0 }, 200)]], "touchEnd", async () => {
        await visit.page.setViewportSize({ width: 844, height: 390 });
        await visit.look();
    });
    const saved = await visit.download(() => visit.press("Control+s"));
    assert.deepEqual(JSON.parse(saved.bytes).points, NORTHWARD.points);
});

test("a tapped number is typed in the browser's own box", async (t) => {
    const visit = await browser.visit(await browser.user(t, PHONE));
    await openNorthward(visit);
    const questions = [];
    visit.page.on("dialog", (box) => {
        questions.push([box.message(), box.defaultValue()]);
        return box.accept("42");
    });
    await visit.tap(SETTINGS_BUTTON);
    await visit.tap(WAYPOINTS_NUMBER);
    await visit.isTitled("*north.json");
    assert.deepEqual(questions, [["Most waypoints", "3"]]);
    const saved = await visit.download(() => visit.press("Control+s"));
    assert.equal(JSON.parse(saved.bytes).max_waypoints, 42);
});
