"use strict";

const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("canvas"));
const cover = /** @type {HTMLElement} */ (document.getElementById("cover"));

/** @param {string} words */
function showStatus(words) {
    /** @type {HTMLElement} */ (document.getElementById("status")).textContent = words;
    cover.className = "failed";
    cover.hidden = false;
}

/** @param {unknown} reason */
function showFailure(reason) {
    showStatus(`Broadside has stopped: ${reason}. Reload the page to go on.`);
}

/** @param {Guest} guest @param {Store} store */
function keepWorkOnLeaving(guest, store) {
    const leave = () => {
        guest.tell("break");
        store.reclaim();
    };
    addEventListener("pagehide", leave);
    // A phone may end a page that is out of sight, with no further word.
    document.addEventListener("visibilitychange", () => document.hidden && leave());
    // SDL cannot make its textures and shaders again, but a reload brings the work back.
    canvas.addEventListener("webglcontextlost", (event) => {
        event.preventDefault();
        leave();
        guest.fail("the browser took its graphics away");
    });
    canvas.addEventListener("webglcontextrestored", () => location.reload());
}

/** Private methods are the newest syntax of the scripts, and Promise.any the newest call. */
function isTooOld() {
    try {
        new Function("class A { #a() {} }");
    } catch (error) {
        // A host's policy may forbid the trial itself.
        if (error instanceof SyntaxError) {
            return true;
        }
    }
    return typeof WebAssembly === "undefined" || !Promise.any;
}

async function start() {
    if (isTooOld()) {
        showStatus(
            "Broadside needs WebAssembly, in Chrome or Edge 87, Firefox 90, Safari 15, or later.",
        );
        return;
    }
    const program = await createProgram({ canvas });
    const guest = new Guest(program, showFailure);
    const store = new Store();
    const files = new Files(guest, canvas);
    const links = new Links(guest);
    program.host = {
        files,
        links,
        store,
        guest,
        write(path, bytes) {
            if (store.keeps(path)) {
                return store.write(path, bytes);
            }
            files.download(path.slice(path.lastIndexOf("/") + 1), bytes);
            return true;
        },
    };
    const [followLink] = await Promise.all([links.read(), store.load(program.FS)]);

    guest.start();
    listenForInput(guest);
    keepWorkOnLeaving(guest, store);
    guest.tell("reload", TAB_FOLDER);
    followLink();
    guest.draw();
    cover.hidden = guest.isRunning;
}

start().catch(showFailure);
