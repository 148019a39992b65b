"use strict";

// A link's fragment is this prefix, then its text as a zlib stream in base64url. The stream's
// checksum finds any damage. A browser sends no fragment to the host.
const LINK_PREFIX = "#scene=";

/** In characters. Every browser takes that many, and a drawn route needs a few thousand. */
const LONGEST_FRAGMENT = 32_000;

/** @param {BlobPart} contents @param {CompressionStream | DecompressionStream} stream */
function pipe(contents, stream) {
    return new Response(new Blob([contents]).stream().pipeThrough(stream)).arrayBuffer();
}

/** @param {string} text */
async function packFragment(text) {
    const bytes = new Uint8Array(await pipe(text, new CompressionStream("deflate")));
    const letters = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    return LINK_PREFIX + letters.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} fragment */
async function unpackFragment(fragment) {
    if (!fragment.startsWith(LINK_PREFIX) || fragment.length > LONGEST_FRAGMENT) {
        throw new SyntaxError("not a link that Broadside made");
    }
    const letters = fragment.slice(LINK_PREFIX.length).replaceAll("-", "+").replaceAll("_", "/");
    const bytes = Uint8Array.from(atob(letters), (letter) => letter.charCodeAt(0));
    return pipe(bytes, new DecompressionStream("deflate"));
}

/** The scene in the address. */
class Links {
    #guest;
    /** Rises when the scene changes, which makes a link that is being packed stale. */
    #drops = 0;

    /** @param {Guest} guest */
    constructor(guest) {
        this.#guest = guest;
        addEventListener("hashchange", () => this.follow());
    }

    async follow() {
        if (location.hash) {
            await unpackFragment(location.hash).then(
                (contents) => this.#guest.give("link", "link", contents),
                () =>
                    this.#guest.tell(
                        "fault",
                        "This link is damaged, perhaps cut short. " +
                            "Ask for it again, or for the saved file.",
                    ),
            );
        }
    }

    /** @param {string} text */
    async share(text) {
        const address = this.#putInAddress(text);
        // Safari lets a page write the clipboard only during the click, so it gets a promise.
        const copy = async () =>
            navigator.clipboard.write([
                new ClipboardItem({
                    "text/plain": address.then((link) => new Blob([link], { type: "text/plain" })),
                }),
            ]);
        const [made, copied] = await Promise.allSettled([address, copy()]);
        if (made.status === "rejected") {
            this.#guest.tell("fault", made.reason.message);
        } else if (copied.status === "rejected") {
            this.#guest.tell(
                "remark",
                "The link is in the address bar. Copy it from there: " +
                    "the browser keeps this page from the clipboard.",
            );
        } else if (location.protocol === "file:") {
            this.#guest.tell("remark", "Link copied. To share it, put the site on a host first.");
        } else {
            this.#guest.tell("remark", "Link copied. It holds the whole scene.");
        }
    }

    drop() {
        this.#drops++;
        if (location.hash) {
            history.replaceState(null, "", location.href.split("#")[0]);
        }
    }

    /** @param {string} text */
    async #putInAddress(text) {
        const drops = this.#drops;
        const fragment = await packFragment(text);
        if (fragment.length > LONGEST_FRAGMENT) {
            const [needed, most] = [fragment.length, LONGEST_FRAGMENT].map((count) =>
                count.toLocaleString("en"),
            );
            throw new RangeError(
                `This scene is too large for a link: it needs ${needed} ` +
                    `characters, and a link holds ${most}. Save it, and send the file.`,
            );
        }
        const link = new URL(fragment, location.href).href;
        if (drops === this.#drops) {
            history.replaceState(null, "", link);
        }
        return link;
    }
}
