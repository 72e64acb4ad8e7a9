// All that the program can ask of the page, through page::call().

/** @param {Program} program
 * @param {HTMLCanvasElement} canvas
 * @param {HTMLTextAreaElement} field */
function makeServices(program, canvas, field) {
    const { push, ...input } = makeInput(canvas, field);
    const { receive, ...files } = makeFiles(program.FS);

    /** @param {File} file
     * @param {(path: string) => void} use */
    const bringIn = (file, use) => receive(file).then(use, (error) => alert(error.message));
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
        event.preventDefault();
        for (const file of event.dataTransfer?.files ?? []) bringIn(file, (path) => push("drop", { path }));
    });

    /** @type {string | null} */
    let picked = null;
    const picker = Object.assign(document.createElement("input"), { type: "file" });
    picker.addEventListener("change", () => {
        for (const file of picker.files ?? []) {
            bringIn(file, (path) => {
                picked = path;
                push("redraw");
            });
        }
    });

    function measure() {
        const scale = devicePixelRatio, { width, height } = canvas.getBoundingClientRect();
        const [pixelsAcross, pixelsDown] = [width, height].map((side) => Math.max(Math.round(side * scale), 1));
        if (canvas.width !== pixelsAcross || canvas.height !== pixelsDown)
            [canvas.width, canvas.height] = [pixelsAcross, pixelsDown];
        return { pixelsAcross, pixelsDown, width: Math.round(width), scale };
    }
    addEventListener("resize", () => push("redraw"));
    (function watchScale() {
        push("redraw");
        matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", watchScale, { once: true });
    })();

    /** @type {(address: number, count: number) => Uint8Array} */
    const memory = (address, count) => program.HEAPU8.subarray(address, address + count);

    return {
        ...input,
        ...files,
        measure,
        address: () => location.href.split("#")[0],
        setTitle: (/** @type {string} */ title) => void (document.title = title),
        showCursor: (/** @type {string} */ shape) => void (canvas.style.cursor = shape),
        isFullScreen: () => Boolean(document.fullscreenElement),
        /** A browser may refuse, and an iPhone has no such thing. @param {boolean} on */
        setFullScreen(on) {
            (on ? document.documentElement.requestFullscreen?.() : document.exitFullscreen?.())?.catch(() => {});
        },
        /** @param {string[]} extensions */
        pickFile(extensions) {
            picked = null;
            Object.assign(picker, { accept: extensions.join(), value: "" }).click();
        },
        takePickedFile() {
            const path = picked;
            picked = null;
            return path;
        },
        /** @type {(words: string, setting: Setting) => number[]} */
        measureText(words, setting) {
            const { width, height } = text.layOut(words, setting);
            return [width, height];
        },
        /** @type {(words: string, setting: Setting, address: number, width: number, height: number, margin: number) => void} */
        rasteriseText(words, setting, address, width, height, margin) {
            text.rasterise(words, setting, memory(address, width * height), width, margin);
        },
        /** The program has blue in a pixel's first byte. @type {(picture: Picture, address: number) => void} */
        paintPixels(picture, address) {
            const ink = pictures.paint(picture), { data } = ink.getImageData(0, 0, ink.canvas.width, ink.canvas.height);
            for (let i = 0; i < data.length; i += 4) [data[i], data[i + 2]] = [data[i + 2], data[i]];
            memory(address, data.length).set(data);
        },
        /** @param {Picture} picture */
        paintPng: (picture) =>
            Array.from(atob(pictures.paint(picture).canvas.toDataURL().split(",")[1]), (byte) => byte.charCodeAt(0)),
        paintSvg: pictures.toSvg,
    };
}
