// The program's files are in memory. Scores, settings and unsaved work are also kept in localStorage, which every tab
// shares, after the time of saving. Films are too large for that, and go to IndexedDB.
// Any other file that it writes is a download.

/** @param {FileSystemApi} FS */
function makeFiles(FS) {
    const filePrefix = "wobble:", lockPrefix = "wobble lock:";
    // A hidden tab's timers may run only once a minute.
    const beatMs = 5000, staleMs = 180_000, mostBytes = 512 << 20;
    const held = new Set(/** @type {string[]} */ ([]));
    const loaded = new Map(/** @type {[string, string][]} */ ([]));

    /** @param {string} path */
    const isStored = (path) => path.startsWith("/home/") && /\.(tsv|toml)$/.test(path);

    /** A browser may refuse any use of its storage, and then there is nothing in it.
     * @template T
     * @param {() => T} use */
    function ifAllowed(use) {
        try {
            return use();
        } catch {
            return undefined;
        }
    }

    /** @param {string} path */
    const isFilm = (path) => path.startsWith("/home/") && path.endsWith(".film");
    /** @type {IDBDatabase | undefined} */
    let database;
    const films = () => ifAllowed(() => database?.transaction("films", "readwrite").objectStore("films"));

    function loadFilms() {
        const opening = indexedDB.open("wobble", 1);
        opening.onupgradeneeded = () => opening.result.createObjectStore("films", { keyPath: "path" });
        opening.onsuccess = () => {
            database = opening.result;
            const all = films()?.getAll();
            all?.addEventListener("success", () => {
                for (const { path, bytes } of all.result.filter((film) => isFilm(film.path))) {
                    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
                    FS.writeFile(path, bytes);
                }
            });
        };
    }

    function loadStored() {
        const stored = new Map();
        for (const [key, value] of ifAllowed(() => Object.entries(localStorage)) ?? [])
            if (key.startsWith(filePrefix)) stored.set(key.slice(filePrefix.length), value);
        for (const path of loaded.keys()) {
            if (stored.has(path)) continue;
            FS.unlink(path);
            loaded.delete(path);
        }
        for (const [path, value] of stored) {
            if (!isStored(path) || loaded.get(path) === value) continue;
            FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
            const gap = value.indexOf(" "), time = Number(value.slice(0, gap));
            FS.writeFile(path, value.slice(gap + 1));
            FS.utime(path, time, time);
            loaded.set(path, value);
        }
    }

    /** Null, or why it could not be kept.
     * @param {string} written
     * @param {string} path */
    function keepFile(written, path) {
        if (isFilm(path)) films()?.put({ path, bytes: FS.readFile(written) });
        if (!isStored(path)) return null;
        const value = `${Date.now()} ${new TextDecoder().decode(FS.readFile(written))}`;
        try {
            localStorage.setItem(filePrefix + path, value);
        } catch (error) {
            const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
            return isFull ? "The browser's storage is full." : "The browser does not let this page store anything.";
        }
        loaded.set(path, value);
        return null;
    }

    /** @param {string} path */
    function finishFile(path) {
        if (path.startsWith("/home/") && !path.endsWith(".wobble")) return;
        const link = document.createElement("a");
        link.href = URL.createObjectURL(new Blob([FS.readFile(path)], { type: "application/octet-stream" }));
        link.download = path.slice(path.lastIndexOf("/") + 1);
        link.click();
        setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    }

    /** @param {string} path */
    function forgetFile(path) {
        if (isFilm(path)) films()?.delete(path);
        if (loaded.delete(path)) ifAllowed(() => localStorage.removeItem(filePrefix + path));
    }

    function beat() {
        for (const path of held) ifAllowed(() => localStorage.setItem(lockPrefix + path, String(Date.now())));
    }

    /** @param {string} path */
    function lock(path) {
        const time = ifAllowed(() => localStorage.getItem(lockPrefix + path)) ?? 0;
        if (held.has(path) || Date.now() - Number(time) < staleMs) return false;
        held.add(path);
        beat();
        return true;
    }

    /** @param {string} path */
    const release = (path) => ifAllowed(() => localStorage.removeItem(lockPrefix + path));

    /** @param {string} path */
    function unlock(path) {
        held.delete(path);
        release(path);
    }

    /** Brings a user's file into memory, and gives its path.
     * @param {File} file */
    async function receive(file) {
        if (file.size > mostBytes) throw new Error(`${file.name} is past the limit of ${mostBytes >> 20} MiB.`);
        const path = file.name === "-" ? "./-" : file.name;
        FS.writeFile(path, new Uint8Array(await file.arrayBuffer()));
        return path;
    }

    FS.mkdirTree("/files");
    FS.chdir("/files");
    loadStored();
    ifAllowed(loadFilms);
    setInterval(beat, beatMs);
    addEventListener("storage", loadStored);
    addEventListener("pagehide", () => held.forEach(release));
    addEventListener("pageshow", beat);
    return { loadStored, keepFile, finishFile, forgetFile, lock, unlock, receive };
}
