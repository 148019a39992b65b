"use strict";

// SDL listens to the page and queues its events. This wakes the program for them, and settles which
// keys are the browser's.

/** A browser shows a picker or writes the clipboard only while it is handling one of these. */
const URGENT_EVENTS = ["keydown", "mousedown", "touchend"];
const OTHER_EVENTS = [
    "keyup",
    "keypress",
    "mousemove",
    "mouseup",
    "mouseout",
    "wheel",
    "touchstart",
    "touchmove",
    "blur",
    "resize",
];
const LONGEST_PASTE = 1024;

/**
 * SDL would swallow every function key and every chord with Ctrl: reload, zoom, paste and the rest.
 * @param {KeyboardEvent} event
 */
function isBrowsersKey(event) {
    if (["Control", "Meta", "Shift", "Alt"].includes(event.key)) {
        return false;
    }
    if (event.ctrlKey || event.metaKey) {
        // Unlike `key`, the code is a Latin letter on a keyboard that has none.
        return !"AEOSYZ".includes(String.fromCharCode(event.keyCode));
    }
    if (event.altKey) {
        return event.key !== "Escape";
    }
    return /^F\d+$/.test(event.key) && event.key !== "F1";
}

/** @param {KeyboardEvent} event */
function shareKey(event) {
    if (isBrowsersKey(event)) {
        event.stopImmediatePropagation();
    } else if (event.metaKey || event.key === "Escape") {
        event.preventDefault();
    }
}

/**
 * WebKit sends a shortcut, such as Ctrl+3, as a typed character too. Only AltGr, which Windows
 * gives as Ctrl+Alt, and a Mac's Option do type: a sign, or a letter that is not ASCII.
 * @param {KeyboardEvent} event
 */
function shareCharacter(event) {
    const isShortcut = event.altKey
        ? event.metaKey || /^[a-z0-9]$/i.test(event.key)
        : event.ctrlKey || event.metaKey;
    if (isShortcut) {
        event.stopImmediatePropagation();
    }
}

/**
 * macOS sends no release for a key pressed with Cmd, so SDL would take the next press for a repeat.
 * @param {KeyboardEvent} event
 */
function releaseCommandChord(event) {
    if (event.metaKey && event.key.length === 1) {
        dispatchEvent(new KeyboardEvent("keyup", event));
    }
}

/** A picker that opens on a press gets the release, and SDL would then ignore the next press. */
function supplyLostReleases() {
    /** @type {Set<number>} */
    const held = new Set();
    /** @param {number} button */
    const release = (button) =>
        held.delete(button) && document.dispatchEvent(new MouseEvent("mouseup", { button }));
    addEventListener("mouseup", (event) => held.delete(event.button));
    addEventListener(
        "mousedown",
        (event) => {
            release(event.button);
            held.add(event.button);
        },
        { capture: true },
    );
    addEventListener("mousemove", (event) => event.buttons === 0 && held.forEach(release), {
        capture: true,
    });
}

/** SDL reads the ratio on a resize, which a move to another screen need not bring. */
function followPixelRatio() {
    const onChange = () => {
        dispatchEvent(new UIEvent("resize"));
        followPixelRatio();
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", onChange, {
        once: true,
    });
}

/**
 * Call it once SDL has started, so that SDL hears each event first.
 * @param {Guest} guest
 */
function listenForInput(guest) {
    addEventListener("keydown", shareKey, { capture: true });
    addEventListener("keypress", shareCharacter, { capture: true });
    for (const type of URGENT_EVENTS) {
        addEventListener(type, () => guest.tell("input"));
    }
    for (const type of OTHER_EVENTS) {
        addEventListener(type, () => guest.wake());
    }
    addEventListener("keydown", releaseCommandChord);
    // SDL would report a lift, which makes a tap or a stroke of the swipe that goes back a page.
    addEventListener("touchcancel", () => guest.tell("cancel"), { capture: true });
    // Turning the phone moves the water from under the finger.
    addEventListener("orientationchange", () => guest.tell("cancel"));
    addEventListener("contextmenu", (event) => event.preventDefault());
    // SDL keeps a press from giving the focus to a page that is in a frame.
    addEventListener("pointerdown", () => focus());
    addEventListener("paste", (event) => {
        guest.tell("paste", event.clipboardData?.getData("text").slice(0, LONGEST_PASTE));
    });
    supplyLostReleases();
    followPixelRatio();
    if (matchMedia("(pointer: coarse)").matches) {
        guest.tell("finger");
    }
}
