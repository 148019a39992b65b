import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { PNG } from "pngjs";
import { sharedBrowser } from "./browser.js";
import { CHOSEN, eventually } from "./visit.js";

const browser = sharedBrowser();
const PROGRAM = fileURLToPath(new URL("../../build/broadside", import.meta.url));

/** Places in a window of 900 by 600, for a log with seven columns. */
const GODOT = { x: 610, y: 110 };
const LAST_COLUMN = { x: 634, y: 440 };
const IS_LEFT = { x: 489, y: 367 };
const CHECK_IT = { x: 652, y: 542 };
const CURE = { x: 620, y: 48, width: 260, height: 140 };

/** A Godot game that forgets to subtract its own position. It circles the origin at 60 m. */
function gameLog() {
    const rows = Array.from({ length: 300 }, (_, frame) => {
        const [turn, orbit] = [frame / 20, -frame / 33];
        const [x, z] = [60 * Math.sin(turn), -60 * Math.cos(turn)];
        const [hx, hz] = [Math.cos(turn), Math.sin(turn)];
        const [tx, tz] = [90 * Math.sin(orbit), -90 * Math.cos(orbit)];
        return [...[x, z, hx, hz, tx, tz].map((n) => n.toFixed(3)), hx * tz - hz * tx < 0].join();
    });
    return ["pos_x,pos_z,fwd_x,fwd_z,enemy_x,enemy_z,port_guns", ...rows, ""].join("\n");
}

/** The share of the pixels in a box that plainly differ. */
function difference(a, b, box) {
    let count = 0;
    for (let y = box.y; y < box.y + box.height; y++) {
        for (let x = box.x; x < box.x + box.width; x++) {
            const green = 4 * (y * a.width + x) + 1;
            count += Number(Math.abs(a.data[green] - b.data[green]) > 90);
        }
    }
    return count / (box.width * box.height);
}

test("a log with its own column names leads to its cure, and is asked about once", async (t) => {
    const folder = mkdtempSync(join(tmpdir(), "broadside-"));
    t.after(() => rmSync(folder, { recursive: true }));
    const log = join(folder, "game.csv");
    writeFileSync(log, gameLog());
    const columns = "x=pos_x,z=pos_z,hx=fwd_x,hz=fwd_z,tx=enemy_x,tz=enemy_z,is_left=port_guns";
    const options = [log, "--axes", "godot", "--columns", columns];
    assert.throws(
        () => execFileSync(PROGRAM, ["check", ...options], { encoding: "utf8" }),
        { stdout: /Diagnosis: not_relative[^]*h\.x \* d\.z - h\.z \* d\.x < 0/ },
    );
    // The page only draws its words, so they are compared with the Linux program's picture of them.
    const expected = PNG.sync.read(
        execFileSync(PROGRAM, ["render", ...options, "--panel", "--size", "900x600", "-o", "-"]),
    );

    const visit = await browser.visit(await browser.user(t));
    const isChosen = async (place) => (await visit.look()).findNear(CHOSEN, place, 8).area > 50;
    await visit.open("game.csv", gameLog());
    await eventually(() => isChosen({ x: LAST_COLUMN.x, y: LAST_COLUMN.y - 40 }));
    assert.ok(difference((await visit.look()).png, expected, CURE) > 0.03);
    for (const place of [GODOT, LAST_COLUMN, IS_LEFT]) {
        await visit.click(place);
        await visit.look();
    }
    await eventually(() => isChosen(CHECK_IT));
    await visit.click(CHECK_IT);
    await visit.isTitled("game.csv");
    await eventually(async () => difference((await visit.look()).png, expected, CURE) < 0.003);

    await visit.reload();
    await visit.open("game (1).csv", gameLog());
    await eventually(() => isChosen(CHECK_IT));
    await visit.click(CHECK_IT);
    await visit.isTitled("game (1).csv");
    await eventually(async () => difference((await visit.look()).png, expected, CURE) < 0.003);
});
