// Unpacks the program, starts it, and gives it each frame of the display.

(() => {
    const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
    const field = /** @type {HTMLTextAreaElement} */ (document.querySelector("textarea"));
    const message = /** @type {HTMLElement} */ (document.getElementById("message"));
    const [words, button] = [message.querySelectorAll("p")[0], message.querySelectorAll("button")[0]];
    const handout = document.getElementById("handout")?.textContent ?? "";
    const link = handout || (/^#(scene|score)/.test(location.hash) ? location.hash : "");

    let hasFailed = false;
    /** @param {string} why */
    function fail(why) {
        hasFailed = true;
        words.textContent = why;
        message.hidden = button.hidden = false;
    }
    button.addEventListener("click", () => {
        history.replaceState(null, "", location.href.split("#")[0]);
        location.reload();
    });
    addEventListener("hashchange", () => location.reload());

    // A frame of physics cannot be put aside, but the program looks at the clock all through one. So the clock is what
    // stops a scene that would hold the tab for too long.
    const patienceMs = 5000;
    let deadline = Infinity, isTooHeavy = false;
    /** @param {() => void} work */
    function guarded(work) {
        deadline = performance.now() + patienceMs;
        try {
            work();
        } catch (error) {
            console.error(error);
            const cause = isTooHeavy ? "This scene is too heavy for this device, so it was stopped."
                                     : "Wobble has stopped, perhaps for want of memory.";
            fail(`${cause} Any unsaved work will be offered in the sandbox.`);
        }
        deadline = Infinity;
    }
    /** @param {WebAssembly.Imports} imports */
    function withWatchedClock(imports) {
        for (const [module, name] of [["env", "emscripten_get_now"], ["wasi_snapshot_preview1", "clock_time_get"]]) {
            const read = /** @type {Function} */ (imports[module][name]);
            imports[module][name] = (/** @type {unknown[]} */ ...values) => {
                if (performance.now() < deadline) return read(...values);
                [deadline, isTooHeavy] = [Infinity, true];
                throw new Error("A frame took too long.");
            };
        }
        return imports;
    }

    /** @param {string} id */
    function unpacked(id) {
        const packed = atob(document.getElementById(id)?.textContent ?? ""), bytes = new Uint8Array(packed.length);
        for (let i = 0; i < bytes.length; ++i) bytes[i] = packed.charCodeAt(i);
        return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
    }

    async function start() {
        const attributes = { alpha: false, depth: false, antialias: false };
        const context = canvas.getContext("webgl2", attributes);
        if (!context) return fail("Wobble needs WebGL 2, which this browser lacks or has switched off.");
        canvas.addEventListener("webglcontextlost", () => fail("The browser has taken the graphics away from this page."));

        const [code, regular, bold, icons] = await Promise.all(["program", "regular", "bold", "icons"].map(unpacked));
        const compiled = await WebAssembly.compile(code);
        await text.loadFonts({ regular, bold, icons });
        const program = await createProgram({
            instantiateWasm: (imports, use) => void WebAssembly.instantiate(compiled, withWatchedClock(imports)).then(use),
        });
        program.FS.mkdirTree("/fonts");
        for (const [name, bytes] of Object.entries({ regular, bold, icons }))
            program.FS.writeFile(`/fonts/${name}`, new Uint8Array(bytes));
        program.GL.makeContextCurrent(program.GL.registerContext(context, { ...attributes, majorVersion: 2 }));

        /** @type {Record<string, Function>} */
        const services = { ...makeServices(program, canvas, field), fail, start: () => ({ link, isHandout: handout !== "" }) };
        program.callPage = (name, values) => JSON.stringify(services[name](...JSON.parse(values)) ?? null);
        guarded(() => program.callMain());
        requestAnimationFrame(function frame() {
            if (hasFailed) return;
            message.hidden = true;
            requestAnimationFrame(frame);
            guarded(program._wobble_frame);
        });
    }

    start().catch((error) => fail(`Wobble could not start. It needs a browser from 2023 or later. (${error.message})`));
})();
