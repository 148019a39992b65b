// What system.c calls, which emcc links into the program. Each only passes its arguments on.
mergeInto(LibraryManager.library, {
    /** @param {number} text */
    bridge_alert: function (text) {
        Module.host.guest.fail(UTF8ToString(text));
    },
    /** @param {number} extensions */
    bridge_pick_file: function (extensions) {
        Module.host.files.pick(UTF8ToString(extensions));
    },
    /** @param {number} text */
    bridge_share_link: function (text) {
        Module.host.links.share(UTF8ToString(text));
    },
    bridge_drop_link: function () {
        Module.host.links.drop();
    },
    /** @param {number} question @param {number} answer @param {number} size */
    bridge_ask: function (question, answer, size) {
        const reply = prompt(UTF8ToString(question), UTF8ToString(answer));
        if (reply !== null) {
            stringToUTF8(reply, answer, size);
        }
        return reply !== null;
    },
    /** @param {number} address */
    bridge_show: function (address) {
        window.open(UTF8ToString(address), "_blank", "noopener");
    },
    /** @param {number} address */
    bridge_download: function (address) {
        Module.host.files.downloadFromSite(UTF8ToString(address));
    },
    /** @param {number} path @param {number} bytes @param {number} size */
    bridge_write: function (path, bytes, size) {
        return Module.host.write(UTF8ToString(path), HEAPU8.slice(bytes, bytes + size));
    },
    bridge_was_full: function () {
        return Module.host.store.wasFull;
    },
    /** @param {number} path */
    bridge_remove: function (path) {
        Module.host.store.remove(UTF8ToString(path));
    },
    /** @param {number} folder */
    bridge_hold: function (folder) {
        Module.host.store.hold(UTF8ToString(folder));
    },
    /** @param {number} folder */
    bridge_is_held: function (folder) {
        return Module.host.store.isHeld(UTF8ToString(folder));
    },
});
