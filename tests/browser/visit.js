// Works one tab as a user does, and judges it by its pixels, its title and what it downloads.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { setTimeout as nap } from "node:timers/promises";
import { PNG } from "pngjs";

/** In milliseconds: as long as a loaded machine could need. */
export const PATIENCE = Number(process.env.PATIENCE ?? 120_000);

export const VERMILION = 0xd55e00;
export const GREEN = 0x009e73;
export const DECK = 0xbfa381;
export const CHOSEN = 0x2c5c86;
export const BUTTON = 0x1b293d;
export const PANEL = 0x121c2b;
/** The edge of a message that reports a failure. */
export const COMPLAINT = 0x684e70;

const FILE_MENU = [
    "New",
    "Open",
    "Save",
    "Save as",
    "Export as",
    "Trace",
    "Screenshot",
    "Copy link",
];

export async function eventually(condition) {
    for (const start = Date.now(); Date.now() - start < PATIENCE; await nap(50)) {
        const result = await condition();
        if (result) {
            return result;
        }
    }
    assert.fail(`never true: ${condition}`);
}

export const step = (from, way, length) => ({
    x: from.x + way.x * length,
    y: from.y + way.y * length,
});
export const along = (from, to, way) => (to.x - from.x) * way.x + (to.y - from.y) * way.y;

/** Places are in CSS pixels. */
export class Picture {
    constructor(png, visit) {
        this.png = png;
        this.ratio = png.width / visit.size.width;
        this.water = visit.water;
    }

    /** The middle of the pixels of exactly one colour in a box, and their area. */
    find(color, box = this.water) {
        const { data, width, height } = this.png;
        const [left, top, right, bottom] = [
            box.x,
            box.y,
            box.x + box.width,
            box.y + box.height,
        ].map((edge) => Math.max(Math.round(edge * this.ratio), 0));
        let [sumX, sumY, count] = [0, 0, 0];
        for (let y = top; y < Math.min(bottom, height); y++) {
            for (let x = left; x < Math.min(right, width); x++) {
                if (data.readUInt32BE(4 * (y * width + x)) >>> 8 === color) {
                    [sumX, sumY, count] = [sumX + x, sumY + y, count + 1];
                }
            }
        }
        const scale = count * this.ratio;
        return { x: sumX / scale, y: sumY / scale, area: count / this.ratio ** 2 };
    }

    findNear(color, place, reach) {
        return this.find(color, {
            x: place.x - reach,
            y: place.y - reach,
            width: 2 * reach,
            height: 2 * reach,
        });
    }
}

export class Visit {
    constructor(page) {
        this.page = page;
        // Listening only just before a click, it could miss the picker of a busy page.
        page.on("filechooser", () => {});
    }

    get size() {
        return this.page.viewportSize();
    }

    get isNarrow() {
        return this.size.width < 620;
    }

    get water() {
        const { width, height } = this.size;
        return this.isNarrow
            ? { x: 0, y: 0, width, height: height - 136 }
            : { x: 0, y: 0, width: width - 288, height: height - 44 };
    }

    loaded() {
        return this.page.locator("#cover").waitFor({ state: "hidden" });
    }

    async reload() {
        await this.page.reload();
        await this.loaded();
    }

    /** Of a frame that began after all input so far. */
    async look() {
        await this.page.evaluate(() => new Promise(requestAnimationFrame));
        return new Picture(PNG.sync.read(await this.page.screenshot()), this);
    }

    async ship() {
        return (await this.look()).find(DECK);
    }

    shows(color) {
        return eventually(async () => {
            const spot = (await this.look()).find(color);
            return spot.area > 100 && spot;
        });
    }

    isTitled(title) {
        return eventually(async () => (await this.page.title()) === `${title} - Broadside`);
    }

    isTold(words) {
        return eventually(async () =>
            (await this.page.evaluate(() => window.told)).some((line) => words.test(line)),
        );
    }

    /** As the browser's Duplicate does: the new tab starts with a copy of sessionStorage. */
    async duplicate() {
        const [page] = await Promise.all([
            this.page.context().waitForEvent("page"),
            this.page.evaluate(() => void open(location.href)),
        ]);
        const visit = new Visit(page);
        await page.locator("#canvas").waitFor();
        await visit.loaded();
        return visit;
    }

    press(key) {
        return this.page.keyboard.press(key);
    }

    click(place, options) {
        return this.page.mouse.click(place.x, place.y, options);
    }

    async drag(from, to) {
        await this.page.mouse.move(from.x, from.y);
        await this.page.mouse.down();
        await this.page.mouse.move(to.x, to.y, { steps: 6 });
        await this.page.mouse.up();
    }

    tap(place) {
        return this.page.touchscreen.tap(place.x, place.y);
    }

    /** Each finger's path is its first place and its last. */
    async swipe(paths, ending = "touchEnd", beforeEnding = () => {}) {
        const session = await this.page.context().newCDPSession(this.page);
        const send = (type, touchPoints) =>
            session.send("Input.dispatchTouchEvent", { type, touchPoints });
        for (let i = 0; i <= 6; i++) {
            await send(
                i === 0 ? "touchStart" : "touchMove",
                paths.map(([from, to], id) => ({
                    id,
                    x: from.x + ((to.x - from.x) * i) / 6,
                    y: from.y + ((to.y - from.y) * i) / 6,
                })),
            );
        }
        await beforeEnding();
        await send(ending, []);
    }

    /** From the File menu: by mouse, or on a phone by finger. */
    async choose(item) {
        const row = [...FILE_MENU, "Unsaved work"].indexOf(item) + 0.5;
        const { width, height } = this.size;
        if (this.isNarrow) {
            await this.tap({ x: 31, y: height - 22 });
            await this.tap({ x: 80, y: height - 50 - 44 * (FILE_MENU.length - row) });
        } else {
            await this.click({ x: width - 260, y: 22 });
            await this.click({ x: width - 200, y: 46 + 28 * row });
        }
    }

    async download(action) {
        const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
        return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
    }

    async savedScene() {
        return JSON.parse((await this.download(() => this.choose("Save"))).bytes);
    }

    async open(name, contents) {
        const [picker] = await Promise.all([
            this.page.waitForEvent("filechooser"),
            this.choose("Open"),
        ]);
        await picker.setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(contents) });
    }

    async drop(name, text) {
        const dataTransfer = await this.page.evaluateHandle(
            (file) => {
                const transfer = new DataTransfer();
                transfer.items.add(new File([file.text], file.name));
                return transfer;
            },
            { name, text },
        );
        await this.page.dispatchEvent("#canvas", "drop", { dataTransfer });
    }

    async copyLink() {
        await this.page.evaluate(() => navigator.clipboard.writeText("nothing yet"));
        await this.choose("Copy link");
        return eventually(async () => {
            const copied = await this.page.evaluate(() => navigator.clipboard.readText());
            return copied === this.page.url() && copied;
        });
    }
}
