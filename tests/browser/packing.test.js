// The packing of a link's scene, with no browser.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runInThisContext } from "node:vm";

const source = readFileSync(new URL("../../src/platform/web/site/packing.js", import.meta.url));
const { packScene, unpackScene } = runInThisContext(`${source}; ({ packScene, unpackScene })`);

let draws = 0;
const random = () => createHash("sha256").update(String(draws++)).digest().readUInt32BE() / 2 ** 32;

test("a list is packed as its description says", () => {
    // In halves, x steps by 0, 1, -2, 16, then 0: with the sign in the lowest bit 0, 2, 3, 32, 0.
    const xs = [0, 0.5, -0.5, 7.5, 7.5, 7.5, 7.5, 7.5];
    const points = xs.map((x, i) => [x, i === 1 ? 1e-30 : 0]);
    assert.deepEqual(JSON.parse(packScene(JSON.stringify({ points }))).points, {
        "~": [
            [2, "ACDgBAAAA"],
            [1, "A(1e-30)AAAAAA"],
        ],
    });
});

test("lists at any depth, of any numbers, come back exactly", () => {
    const kinds = [
        () => Math.round((random() - 0.5) * 4000) / 20,
        () => Number(((random() - 0.5) * 2e6).toPrecision(9)),
        () => (random() - 0.5) * 10 ** Math.round(70 * random() - 40),
        () => 3.2768123,
    ];
    const list = () => {
        const columns = Array.from({ length: 2 + Math.round(random()) }, () => random() * 4);
        return Array.from({ length: 30 * random() }, () =>
            columns.map((kind) => kinds[Math.floor(random() < 0.1 ? random() * 4 : kind)]() + 0),
        );
    };
    for (let round = 0; round < 200; round++) {
        const json = JSON.stringify({
            points: list(),
            engaged: null,
            targets: [...list(), { points: list(), orders: [{ at: 1, points: list() }] }],
            ships: [{ mounts: [{ offset: [1, 2] }], points: list() }],
            islands: [list(), list()],
        });
        assert.equal(unpackScene(packScene(json)), json);
    }
});
