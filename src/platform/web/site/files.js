"use strict";

/** The program reads a file from memory, where all of it must fit. */
const LARGEST_FILE_MB = 512;

/** Files in, by the picker or a drop, and out, as downloads. None leaves the machine. */
class Files {
    #guest;
    #picker = Object.assign(document.createElement("input"), { type: "file", hidden: true });

    /** @param {Guest} guest @param {HTMLCanvasElement} canvas */
    constructor(guest, canvas) {
        this.#guest = guest;
        document.body.append(this.#picker);
        this.#picker.addEventListener("change", () => this.#open(this.#picker.files?.[0]));
        addEventListener("dragover", (event) => {
            event.preventDefault();
            canvas.classList.add("under-file");
        });
        addEventListener("dragleave", () => canvas.classList.remove("under-file"));
        addEventListener("drop", (event) => {
            event.preventDefault();
            canvas.classList.remove("under-file");
            this.#open(event.dataTransfer?.files[0]);
        });
    }

    /** @param {string} extensions */
    pick(extensions) {
        // Otherwise picking the same file again would be no change.
        this.#picker.value = "";
        // A phone's picker refuses the extensions that it does not know, such as Godot's.
        this.#picker.accept = matchMedia("(pointer: coarse)").matches ? "" : extensions;
        this.#picker.click();
    }

    /** @param {string} name @param {Uint8Array<ArrayBuffer>} bytes */
    download(name, bytes) {
        const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
        Object.assign(document.createElement("a"), { href, download: name }).click();
        // Nothing says when the browser has taken it, and it may be asking the user first.
        setTimeout(() => URL.revokeObjectURL(href), 600_000);
    }

    /**
     * One of the site's own. From a disk, the browser shows it instead, and so it gets a new tab.
     * @param {string} href
     */
    downloadFromSite(href) {
        const target = location.protocol === "file:" ? "_blank" : "";
        Object.assign(document.createElement("a"), { href, target, download: "" }).click();
    }

    /** @param {File | undefined} file */
    async #open(file) {
        /** @param {string} reason */
        const refuse = (reason) =>
            this.#guest.tell("fault", `Cannot open ${file?.name}: ${reason}`);
        if (file && file.size > LARGEST_FILE_MB * 1e6) {
            refuse(`in a browser, a file can be at most ${LARGEST_FILE_MB} MB`);
        } else if (file) {
            await file.arrayBuffer().then(
                (contents) => this.#guest.give("file", file.name, contents),
                () => refuse("it is a folder, or the browser may not read it"),
            );
        }
    }
}
