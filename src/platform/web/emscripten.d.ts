// The parts of Emscripten's runtime that the scripts use.

/** The names of system.h's news. */
type News =
    | "input"
    | "finger"
    | "cancel"
    | "file"
    | "link"
    | "reload"
    | "paste"
    | "remark"
    | "fault"
    | "break";

/** What bridge.js reaches the page through. */
interface Host {
    files: Files;
    links: Links;
    store: Store;
    guest: Guest;
    write(path: string, bytes: Uint8Array<ArrayBuffer>): boolean;
}

interface MemoryFiles {
    mkdirTree(path: string): void;
    writeFile(path: string, contents: string | Uint8Array, options?: { canOwn: boolean }): void;
    utime(path: string, accessed: number, modified: number): void;
}

interface Program {
    FS: MemoryFiles;
    host: Host;
    callMain(words: string[]): void;
    ccall(name: "guest_draw", result: "number"): number;
    ccall(name: "guest_hear", result: null, types: string[], values: [News, string]): void;
}

declare function createProgram(settings: { canvas: HTMLCanvasElement }): Promise<Program>;

// Only bridge.js sees these.
declare const Module: Program;
declare const HEAPU8: Uint8Array<ArrayBuffer>;
declare const LibraryManager: { library: object };
declare function mergeInto(library: object, functions: object): void;
declare function UTF8ToString(address: number): string;
declare function stringToUTF8(text: string, address: number, size: number): void;
