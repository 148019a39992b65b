import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { PHONE, sharedBrowser, SITE } from "./browser.js";
import { BUTTON } from "./visit.js";

const browser = sharedBrowser();
const HELP_BUTTON = { x: 148, y: 822 };
const PAGES = readdirSync(new URL("../../docs/", import.meta.url))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `manual/docs/${name.replace(/md$/, "html")}`)
    .concat("manual/index.html");

test("the first visit loads none of the manual", async (t) => {
    await browser.visit(await browser.user(t));
    assert.deepEqual(
        browser.requests.filter((request) => request.includes("manual")),
        [],
    );
});

test("Help leads a finger to the manual and the notices", async (t) => {
    const user = await browser.user(t, PHONE);
    const visit = await browser.visit(user);
    for (const [aside, words] of [
        [-80, "On this page"],
        [80, "libcsv"],
    ]) {
        await visit.reload();
        await visit.tap(HELP_BUTTON);
        // The two stand side by side, and the window behind them is dimmed.
        const middle = await visit.shows(BUTTON);
        const [page] = await Promise.all([
            user.waitForEvent("page"),
            visit.tap({ x: middle.x + aside, y: middle.y }),
        ]);
        await page.getByText(words).waitFor();
        await page.close();
    }
});

test("each page fits a phone, and its links and pictures lead somewhere", async (t) => {
    const page = await (await browser.user(t, PHONE)).newPage();
    const faults = [];
    for (const name of PAGES) {
        await page.goto(browser.address + name);
        const { width, addresses } = await page.evaluate(() => ({
            width: document.documentElement.scrollWidth,
            addresses: [...document.querySelectorAll("[href], [src]")].map((e) => e.href ?? e.src),
        }));
        assert.equal(width, PHONE.viewport.width, name);
        for (const address of addresses.filter((one) => one.startsWith("http://127.0.0.1"))) {
            const [path, heading] = address.replace(browser.address, "").split("#");
            const file = new URL(path, SITE);
            const id = heading && `id="${decodeURIComponent(heading)}"`;
            if (!existsSync(file) || (id && !readFileSync(file, "utf8").includes(id))) {
                faults.push(`${name}: ${address}`);
            }
        }
    }
    assert.deepEqual(faults, []);
});

test("keel's files can be downloaded from the manual and from Export", async (t) => {
    const visit = await browser.visit(await browser.user(t));
    const files = ["keel.h", "keel.c", "Keel.cs"].map((name) => ({
        name,
        bytes: readFileSync(new URL(`keel/${name}`, SITE)),
    }));
    await visit.choose("Export as");
    for (const [i, file] of files.entries()) {
        assert.ok(file.bytes.includes("keel_plan_create"), file.name);
        const button = { x: 400 + 105 * i, y: 380 };
        assert.deepEqual(await visit.download(() => visit.click(button)), file);
    }
    await visit.page.goto(`${browser.address}manual/docs/library.html`);
    for (const file of files) {
        const link = visit.page.locator("nav").getByText(file.name, { exact: true });
        assert.deepEqual(await visit.download(() => link.click()), file);
    }
});
