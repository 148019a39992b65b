"use strict";

/** What SDL_GetPrefPath gives the program. All tabs share it, in localStorage. */
const DATA_FOLDER = "/libsdl/broadside/";
/** In sessionStorage, which outlasts a reload, and is copied to a duplicate of the tab. */
const TAB_FOLDER = "/broadside-tab/";

/** Keys of sessionStorage: the tab's last file in the data folder, and a mark left by its page. */
const LAST_WRITTEN = `${DATA_FOLDER}last-written`;
const HAS_LEFT = `${DATA_FOLDER}has-left`;

/** @param {string} path */
function folderOf(path) {
    return path.slice(0, path.lastIndexOf("/"));
}

/**
 * In a run's own folder. The copy of the last download, beside those, is nobody's to guard.
 * @param {string} path
 */
function isUnsavedWork(path) {
    return folderOf(path).startsWith(DATA_FOLDER);
}

/** @param {string} path */
function storageOf(path) {
    return path.startsWith(TAB_FOLDER) ? sessionStorage : localStorage;
}

/**
 * Storage throws if it is full. If the user has turned it off, it throws or is null.
 * @param {() => void} action
 * @returns {unknown} what it threw, if anything
 */
function tryStorage(action) {
    try {
        action();
        return undefined;
    } catch (error) {
        return error;
    }
}

/**
 * The two folders that the browser's storage keeps, whose writes are done even as the page closes.
 * A key is a path. Its value is a line with the time of writing, and then the file's text.
 */
class Store {
    /** The folders of other tabs that are open. @type {Set<string | undefined>} */
    #held = new Set();
    /** What this page has in the data folder. @type {Map<string, string>} */
    #written = new Map();
    /** What it could not put there. @type {Set<string>} */
    #refused = new Set();
    /** Whether the last of those had no room. */
    wasFull = false;

    constructor() {
        // Without locks, another tab is offered this one's work, and may discard it.
        addEventListener("storage", () => this.reclaim());
        addEventListener("pagehide", () => tryStorage(() => sessionStorage.setItem(HAS_LEFT, "1")));
        addEventListener("pageshow", (event) => event.persisted && this.#takeMark());
        addEventListener("beforeunload", (event) => {
            if (this.#refused.size > 0) {
                event.preventDefault();
            }
        });
    }

    /** @param {string} path */
    keeps(path) {
        return path.startsWith(DATA_FOLDER) || path.startsWith(TAB_FOLDER);
    }

    /**
     * Copies the folders to where the program can read them.
     * @param {MemoryFiles} memory
     */
    async load(memory) {
        const hasLeft = this.#takeMark();
        // A page that comes by plain HTTP has no locks, and blocked storage refuses them.
        const locks = await navigator.locks?.query().catch(() => undefined);
        this.#held = new Set(locks?.held?.map((lock) => lock.name));
        tryStorage(() => {
            const files = [
                ...Object.entries(localStorage).filter(([path]) => path.startsWith(DATA_FOLDER)),
                ...Object.entries(sessionStorage).filter(([path]) => path.startsWith(TAB_FOLDER)),
            ];
            for (const [path, value] of files) {
                const time = parseInt(value);
                memory.mkdirTree(folderOf(path));
                memory.writeFile(path, value.slice(value.indexOf("\n") + 1));
                memory.utime(path, time, time);
            }
            // After a reload the folder is this tab's own, though its lock may linger. A duplicate
            // has no mark, since the page that it was copied from is still open.
            const folder = folderOf(sessionStorage.getItem(LAST_WRITTEN) ?? "");
            sessionStorage.removeItem(LAST_WRITTEN);
            if (hasLeft) {
                this.#held.delete(folder);
            } else if (!locks) {
                this.#held.add(folder);
            }
        });
    }

    /** @param {string} path @param {Uint8Array} bytes */
    write(path, bytes) {
        const value = `${Date.now()}\n${new TextDecoder().decode(bytes)}`;
        const error = tryStorage(() => storageOf(path).setItem(path, value));
        if (isUnsavedWork(path) && error) {
            this.#refused.add(path);
            this.wasFull = error instanceof DOMException && error.name === "QuotaExceededError";
        } else if (isUnsavedWork(path)) {
            this.#refused.delete(path);
            this.#written.set(path, value);
            tryStorage(() => sessionStorage.setItem(LAST_WRITTEN, path));
        }
        return !error;
    }

    /** @param {string} path */
    remove(path) {
        this.#written.delete(path);
        this.#refused.delete(path);
        tryStorage(() => storageOf(path).removeItem(path));
    }

    /** Puts back what another tab, or the user, has taken while this one is open. */
    reclaim() {
        for (const [path, value] of this.#written) {
            tryStorage(() => path in localStorage || localStorage.setItem(path, value));
        }
    }

    /** @param {string} folder */
    hold(folder) {
        // A browser that refuses the lock refuses storage too, and the write reports that.
        navigator.locks?.request(folder, () => new Promise(() => {})).catch(() => {});
    }

    /** @param {string} folder */
    isHeld(folder) {
        return this.#held.has(folder);
    }

    #takeMark() {
        let hadMark = false;
        tryStorage(() => {
            hadMark = HAS_LEFT in sessionStorage;
            sessionStorage.removeItem(HAS_LEFT);
        });
        return hadMark;
    }
}
