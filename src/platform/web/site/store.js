"use strict";

/** What SDL_GetPrefPath gives the program. */
const DATA_FOLDER = "/libsdl/broadside/";
const LAST_WRITTEN = `${DATA_FOLDER}last-written`;

/** @param {string} path */
function folderOf(path) {
    return path.slice(0, path.lastIndexOf("/"));
}

/**
 * Storage throws if it is full, or if the user has turned it off.
 * @param {() => void} action
 */
function storageAllows(action) {
    try {
        action();
        return true;
    } catch (error) {
        if (error instanceof DOMException) {
            return false;
        }
        throw error;
    }
}

/**
 * The data folder, kept in localStorage, whose writes are done even as the page closes. A key is a
 * path. Its value is a line with the time of writing, and then the file's text.
 */
class Store {
    /** The folders of other tabs that are open. @type {Set<string | undefined>} */
    #held = new Set();
    /** What this page has stored. @type {Map<string, string>} */
    #written = new Map();

    /**
     * Copies the folder to where the program can read it.
     * @param {MemoryFiles} memory
     * @returns {Promise<string>} the last file that this tab wrote before a reload, or ""
     */
    async load(memory) {
        let last = "";
        const isAllowed = storageAllows(() => {
            last = sessionStorage.getItem(LAST_WRITTEN) ?? "";
            for (const [path, value] of Object.entries(localStorage)) {
                if (path.startsWith(DATA_FOLDER)) {
                    const time = parseInt(value);
                    memory.mkdirTree(folderOf(path));
                    memory.writeFile(path, value.slice(value.indexOf("\n") + 1));
                    memory.utime(path, time, time);
                }
            }
        });
        // A page that comes by plain HTTP has no locks, and is offered other tabs' work too.
        const locks = isAllowed ? await navigator.locks?.query() : undefined;
        this.#held = new Set(locks?.held?.map((lock) => lock.name));
        // The page before the reload may not have let go yet.
        this.#held.delete(folderOf(last));
        return last;
    }

    /** @param {string} path @param {Uint8Array} bytes */
    write(path, bytes) {
        const value = `${Date.now()}\n${new TextDecoder().decode(bytes)}`;
        return storageAllows(() => {
            localStorage.setItem(path, value);
            this.#written.set(path, value);
            sessionStorage.setItem(LAST_WRITTEN, path);
        });
    }

    /** @param {string} path */
    remove(path) {
        this.#written.delete(path);
        storageAllows(() => localStorage.removeItem(path));
    }

    /** Puts back what another tab has taken, as a duplicate of this one does. */
    reclaim() {
        for (const [path, value] of this.#written) {
            storageAllows(() => localStorage.setItem(path, value));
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
}
