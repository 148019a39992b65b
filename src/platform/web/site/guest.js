"use strict";

/** The running program: it is told news, and given a frame only when it needs one. */
class Guest {
    #program;
    #showFailure;
    #frame = 0;
    #alarm = 0;
    #isRunning = false;
    #filesGiven = 0;

    /** @param {Program} program @param {(reason: unknown) => void} showFailure */
    constructor(program, showFailure) {
        this.#program = program;
        this.#showFailure = showFailure;
    }

    start() {
        this.#isRunning = true;
        this.#program.callMain([]);
    }

    /** @param {unknown} reason */
    fail(reason) {
        this.#isRunning = false;
        this.#showFailure(reason);
    }

    get isRunning() {
        return this.#isRunning;
    }

    wake() {
        this.#frame ||= requestAnimationFrame(() => this.draw());
    }

    draw() {
        cancelAnimationFrame(this.#frame);
        clearTimeout(this.#alarm);
        this.#frame = 0;
        const seconds = this.#call(() => this.#program.ccall("guest_draw", "number")) ?? Infinity;
        if (seconds === 0) {
            this.wake();
        } else if (seconds < Infinity) {
            this.#alarm = setTimeout(() => this.wake(), Math.ceil(seconds * 1000));
        }
    }

    /** @param {News} news */
    tell(news, text = "") {
        this.#call(() =>
            this.#program.ccall("guest_hear", null, ["string", "string"], [news, text]),
        );
        this.wake();
    }

    /**
     * Puts a file in memory, in a folder of its own. It stays, since a log may be read again.
     * The folder's name is new even after a reload, when a restored scene still names its old one.
     * @param {News} news
     * @param {string} name
     * @param {ArrayBufferLike} contents
     */
    give(news, name, contents) {
        const folder = `/opened/${Date.now()}-${++this.#filesGiven}`;
        this.#program.FS.mkdirTree(folder);
        this.#program.FS.writeFile(`${folder}/${name}`, new Uint8Array(contents), { canOwn: true });
        this.tell(news, `${folder}/${name}`);
    }

    /**
     * After a trap, the program's memory cannot be trusted, and it is never called again.
     * @template T
     * @param {() => T} action
     */
    #call(action) {
        try {
            return this.#isRunning ? action() : undefined;
        } catch (error) {
            this.fail(error);
            throw error;
        }
    }
}
