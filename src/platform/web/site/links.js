"use strict";

// A link's fragment is this prefix, then its text as a zlib stream in base64url, with the scene
// packed. The stream's checksum finds any damage. A browser sends no fragment to the host.
const LINK_PREFIX = "#scene=";

/** In characters: what every browser takes, and what a chat message does. */
const LONGEST_FRAGMENT = 32_000;
const LONGEST_CHAT_MESSAGE = 2000;

const TOO_OLD =
    "This browser is too old for links, which need Chrome or Edge 87, Firefox 113, Safari 16.4, " +
    "or later. A saved file works here.";
const DAMAGED = "This link is damaged, perhaps cut short. Ask for it again, or for the saved file.";

function canZip() {
    return typeof CompressionStream === "function" && typeof DecompressionStream === "function";
}

/** @param {number} count */
function spelled(count) {
    return count.toLocaleString("en");
}

/** @param {string} text @param {(json: string) => string} change */
function withScene(text, change) {
    const start = Math.max(text.indexOf("{"), 0);
    return text.slice(0, start) + change(text.slice(start));
}

/** @param {BlobPart} contents @param {CompressionStream | DecompressionStream} stream */
function pipe(contents, stream) {
    return new Response(new Blob([contents]).stream().pipeThrough(stream)).arrayBuffer();
}

/** @param {string} text */
async function packFragment(text) {
    const packed = withScene(text, packScene);
    const bytes = new Uint8Array(await pipe(packed, new CompressionStream("deflate")));
    const letters = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    return LINK_PREFIX + letters.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} letters */
async function unpackLetters(letters) {
    const binary = atob(letters.replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = Uint8Array.from(binary, (letter) => letter.charCodeAt(0));
    const text = new TextDecoder().decode(await pipe(bytes, new DecompressionStream("deflate")));
    return withScene(text, unpackScene);
}

/**
 * Chat and mail add tails, such as ")." or "?utm_source=x", and some escape the equals sign.
 * @param {string} fragment
 */
async function unpackFragment(fragment) {
    const letters = /^#scene(?:=|%3D)([\w-]+)/i.exec(fragment)?.[1];
    if (!letters || LINK_PREFIX.length + letters.length > LONGEST_FRAGMENT) {
        throw new SyntaxError("not a link that Broadside made");
    }
    // Dashes and underscores at the end may be a tail, or the link's own: the checksum tells.
    const shortest = letters.replace(/[-_]{1,4}$/, "").length;
    const tries = Array.from({ length: letters.length - shortest + 1 }, (_, extra) =>
        unpackLetters(letters.slice(0, shortest + extra)),
    );
    return Promise.any(tries);
}

/** The scene in the address. */
class Links {
    #guest;
    /** Rises when the scene changes, which makes a link that is being packed stale. */
    #drops = 0;

    /** @param {Guest} guest */
    constructor(guest) {
        this.#guest = guest;
        addEventListener("hashchange", async () => (await this.read())());
    }

    /** @returns {Promise<() => void>} what gives the program the link in the address, if any */
    async read() {
        if (!location.hash) {
            return () => {};
        }
        return unpackFragment(location.hash).then(
            (text) => () => this.#guest.give("link", "link", new TextEncoder().encode(text).buffer),
            () => () => this.#guest.tell("fault", canZip() ? DAMAGED : TOO_OLD),
        );
    }

    /** @param {string} text */
    async share(text) {
        const address = this.#putInAddress(text);
        // Safari lets a page write the clipboard only during the click, so it gets a promise.
        const blob = address.then((link) => new Blob([link], { type: "text/plain" }));
        const copy = async () =>
            navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
        const [made, copied] = await Promise.allSettled([address, copy(), blob]);
        if (made.status === "rejected") {
            this.#guest.tell("fault", made.reason.message);
            return;
        }
        let remark = "Link copied. It holds the whole scene.";
        if (copied.status === "rejected") {
            remark =
                "The link is in the address bar. Copy it from there: " +
                "the browser keeps this page from the clipboard.";
        } else if (location.protocol === "file:") {
            remark = "Link copied. To share it, put the site on a host first.";
        }
        if (made.value.length > LONGEST_CHAT_MESSAGE) {
            remark +=
                ` It has ${spelled(made.value.length)} characters, and some chat programs ` +
                `take only ${spelled(LONGEST_CHAT_MESSAGE)}.`;
        }
        this.#guest.tell("remark", remark);
    }

    drop() {
        this.#drops++;
        if (location.hash) {
            history.replaceState(null, "", location.href.split("#")[0]);
        }
    }

    /** @param {string} text */
    async #putInAddress(text) {
        if (!canZip()) {
            throw new Error(TOO_OLD);
        }
        const drops = this.#drops;
        const fragment = await packFragment(text);
        if (fragment.length > LONGEST_FRAGMENT) {
            throw new RangeError(
                `This scene is too large for a link: it needs ${spelled(fragment.length)} ` +
                    `characters, and a link holds ${spelled(LONGEST_FRAGMENT)}. ` +
                    "Save it, and send the file.",
            );
        }
        const link = new URL(fragment, location.href).href;
        if (drops === this.#drops) {
            history.replaceState(null, "", link);
        }
        return link;
    }
}
