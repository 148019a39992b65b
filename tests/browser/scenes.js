// Scenes, and the check that the clicked side fires, which several tests share.
import { along, DECK, eventually, GREEN, step, VERMILION } from "./visit.js";

/** A short voyage with nothing to shoot at, so its picture soon stands still. */
export const NORTHWARD = {
    version: 1,
    speed: 500,
    points: [
        [0, 0, 0],
        [0, 0, 60],
        [0, 0, 120],
    ],
    targets: [],
};

export async function openNorthward(visit, name = "north.json") {
    await visit.open(name, JSON.stringify(NORTHWARD));
    await visit.isTitled(name);
}

/** `way` is along an axis of the screen, and the ship lies still. `click` places the targets. */
export async function fireEachSide(visit, way, click) {
    for (const [color, other, turn] of [
        [VERMILION, GREEN, 1],
        [GREEN, VERMILION, -1],
    ]) {
        // Facing screen-right, (1, 0), port is up the screen, (0, -1).
        const side = { x: turn * way.y, y: -turn * way.x };
        const ship = await visit.ship();
        await click(step(ship, side, 110));
        await eventually(async () => {
            const picture = await visit.look();
            const battery = picture.findNear(color, ship, 40);
            return (
                battery.area > 8 &&
                along(ship, battery, side) > 3 &&
                picture.findNear(other, ship, 40).area === 0
            );
        });
    }
}

/** Waits for the ship to be on the line from `start`, past it. */
export function setsOff(visit, start, way) {
    return eventually(async () => {
        const ship = (await visit.look()).find(DECK);
        return (
            along(start, ship, way) > 8 &&
            Math.abs(along(start, ship, { x: way.y, y: -way.x })) < 12
        );
    });
}

export async function drawAndFire(visit, way) {
    const start = step({ x: 300, y: 290 }, way, -130);
    await visit.choose("New");
    await visit.drag(start, step(start, way, 260));
    await setsOff(visit, start, way);
    await visit.press("Space");
    await fireEachSide(visit, way, (place) => visit.click(place));
}
