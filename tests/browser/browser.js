// Chromium, and a plain static host for the site.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { after, before } from "node:test";
import { chromium } from "playwright-core";
import { PATIENCE, Visit } from "./visit.js";

export const SITE = new URL("../../build-web/", import.meta.url);
export const DESKTOP = { viewport: { width: 900, height: 600 } };
export const PHONE = {
    viewport: { width: 390, height: 844 },
    deviceScaleFactor: 2,
    hasTouch: true,
    isMobile: true,
};

const FOLDER = "/some/folder/";
const TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
};

/** Runs in the page. It shows a test what the page tells the user, which the canvas only draws. */
function watchPage() {
    window.told = [];
    addEventListener("DOMContentLoaded", () => {
        if (!document.getElementById("canvas")) {
            return;
        }
        const [guest, store] = window.eval("[Guest.prototype, Store.prototype]");
        const [tell, write] = [guest.tell, store.write];
        guest.tell = function (news, text) {
            window.told.push(`${news}: ${text}`);
            tell.call(this, news, text);
        };
        store.write = function (path, bytes) {
            window.store = this;
            return write.call(this, path, bytes);
        };
    });
}

export class Host {
    /** Every request that it has had. */
    requests = [];
    #server = createServer(async (request, response) => {
        this.requests.push(`${request.method} ${request.url}`);
        const { pathname } = new URL(request.url, this.address);
        const name = pathname.replace(FOLDER, "") || "index.html";
        const body = await readFile(new URL(name, SITE)).catch(() => null);
        // A browser asks for an icon by itself when it shows plain text.
        const missing = pathname === "/favicon.ico" ? 204 : 404;
        response.writeHead(body ? 200 : missing, { "content-type": TYPES[extname(name)] ?? "" });
        response.end(body);
    });

    async start() {
        await once(this.#server.listen(0, "127.0.0.1"), "listening");
        this.address = `http://127.0.0.1:${this.#server.address().port}${FOLDER}`;
    }

    stop() {
        this.#server.close();
    }
}

export class Browser extends Host {
    #chromium;

    async start(...flags) {
        await super.start();
        this.#chromium = await chromium.launch({
            executablePath: process.env.CHROMIUM,
            args: ["--enable-unsafe-swiftshader", ...flags],
            timeout: PATIENCE,
        });
    }

    async stop() {
        await this.#chromium?.close();
        super.stop();
    }

    /** A new user, for the length of one test, which fails if any of their pages logs an error. */
    async user(test, device = DESKTOP) {
        const context = await this.#chromium.newContext({
            ...device,
            permissions: ["clipboard-read", "clipboard-write"],
        });
        const errors = [];
        context.setDefaultTimeout(PATIENCE);
        await context.addInitScript(watchPage);
        context.on("weberror", (error) => errors.push(error.error().stack));
        context.on("console", (line) => {
            // SDL prevents each touch's default, and Chromium remarks on those that have none.
            if (line.type() === "error" && !line.text().startsWith("Ignored attempt to cancel")) {
                errors.push(line.text());
            }
        });
        test.after(async () => {
            await context.close();
            assert.deepEqual(errors, []);
        });
        return context;
    }

    /** Opens the site in a new tab. */
    async visit(user, address = this.address) {
        const visit = new Visit(await user.newPage());
        await visit.page.goto(address);
        await visit.loaded();
        return visit;
    }
}

/** For all the tests of a file. */
export function sharedBrowser(...flags) {
    const browser = new Browser();
    before(() => browser.start(...flags));
    after(() => browser.stop());
    return browser;
}
