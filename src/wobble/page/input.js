// The page's events, as app/browser/display.cpp reads them.

/** @param {HTMLCanvasElement} canvas
 * @param {HTMLTextAreaElement} field unseen; it takes what is composed, or typed on a touch screen */
function makeInput(canvas, field) {
    /** @type {object[]} */
    let events = [];
    /** @type {(kind: string, details?: object) => void} */
    const push = (kind, details) => void events.push({ kind, ...details });

    /** @type {Record<string, string>} */
    const names = {
        Space: "space", ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down", Enter: "enter",
        NumpadEnter: "enter", Escape: "escape", Tab: "tab", Backspace: "backspace", Delete: "delete", Home: "home",
        End: "end", PageUp: "page_up", PageDown: "page_down", Shift: "shift", Control: "control", Meta: "control",
        Alt: "alt", NumpadAdd: "=", NumpadSubtract: "-", Minus: "-", Equal: "=", BracketLeft: "[", BracketRight: "]",
        Semicolon: ";", Quote: "'", Backquote: "`", Backslash: "\\", Comma: ",", Period: ".", Slash: "/",
    };
    const held = new Map(/** @type {[string, string][]} */ ([])); // each key's label

    /** @param {string} key
     * @param {boolean} down */
    function pushKey(key, down, details = {}, label = held.get(key) ?? key) {
        push("key", { key, label, down, repeat: false, control: false, shift: false, alt: false, ...details });
        if (down) held.set(key, label);
        else held.delete(key);
    }
    /** @param {string} key */
    function tapKey(key, details = {}) {
        pushKey(key, true, details);
        pushKey(key, false);
    }
    const releaseKeys = () => [...held.keys()].forEach((key) => pushKey(key, false));

    /** @param {KeyboardEvent} event */
    const keyOf = ({ code, key }) =>
        names[code] ?? names[key] ?? /^(?:Key|Digit|(?=F\d))(.+)/.exec(code)?.[1].toLowerCase() ?? "";

    addEventListener("keydown", (event) => {
        const key = keyOf(event), isCharacter = [...event.key].length === 1;
        if (event.isComposing || ["Process", "Unidentified"].includes(event.key)) return;
        const altGraph = event.getModifierState("AltGraph"), control = (event.ctrlKey && !altGraph) || event.metaKey;
        const label = /^[!-~]$/.test(event.key) ? event.key.toLowerCase() : key;
        // These stay the browser's: pasting, zooming, its tabs, reloading, full screen and its own tools.
        if (control ? /^([v=+\-\d]|tab)$/.test(label) : /^f(5|11|12)$/.test(key)) return;
        if (event.key !== "Dead") event.preventDefault();
        const details = { repeat: event.repeat, control, shift: event.shiftKey, alt: event.altKey && !altGraph };
        if (key !== "") pushKey(key, true, details, label);
        if (isCharacter && !control) push("typed", { text: event.key });
    });
    addEventListener("keyup", (event) => {
        // A Mac sends no release for a key that was pressed with Command.
        if (event.key === "Meta") releaseKeys();
        else if (held.has(keyOf(event))) pushKey(keyOf(event), false);
    });

    // Whatever an input method does to the field becomes backspaces and characters. The filler gives it one to delete.
    const filler = "\u200b".repeat(40);
    let typed = [...filler];
    function clearField() {
        field.value = filler;
        typed = [...filler];
    }
    field.addEventListener("input", (event) => {
        const now = [...field.value];
        let same = 0;
        while (same < now.length && now[same] === typed[same]) ++same;
        typed.slice(same).forEach(() => tapKey("backspace"));
        if (same < typed.length) push("redraw", { alone: true });
        const added = now.slice(same).join("");
        if (added === "\n") tapKey("enter");
        else if (added !== "") push("typed", { text: added });
        typed = now;
        if (!(event instanceof InputEvent && event.isComposing)) clearField();
    });
    field.addEventListener("compositionend", () => setTimeout(clearField));

    /** @param {boolean} wanted */
    function wantText(wanted) {
        if (field.readOnly !== wanted) return;
        field.readOnly = !wanted;
        clearField();
        if (wanted) field.focus();
        else field.blur();
    }

    let clipboard = "";
    addEventListener("paste", (event) => {
        event.preventDefault();
        clipboard = event.clipboardData?.getData("text") ?? "";
        tapKey("v", { control: true });
    });
    /** @param {string} words */
    function writeClipboard(words) {
        clipboard = words;
        // navigator.clipboard is only for pages that came by https.
        /** @param {ClipboardEvent} event */
        const fill = (event) => {
            event.clipboardData?.setData("text/plain", words);
            event.preventDefault();
        };
        addEventListener("copy", fill);
        if (!document.execCommand("copy")) navigator.clipboard?.writeText(words);
        removeEventListener("copy", fill);
    }

    let buttons = 0;
    /** A bit each for the left, the right and the middle one.
     * @param {number} now */
    function setButtons(now) {
        for (const button of [0, 1, 2])
            if (((now ^ buttons) >> button) & 1) push("click", { button, down: ((now >> button) & 1) === 1 });
        buttons = now;
    }
    for (const [type, phase] of Object.entries({ pointerdown: 0, pointermove: 1, pointerup: 2, pointercancel: 2 })) {
        canvas.addEventListener(type, (event) => {
            if (!(event instanceof PointerEvent)) return;
            const place = { x: event.clientX, y: event.clientY };
            if (phase === 0) canvas.setPointerCapture(event.pointerId);
            if (event.pointerType === "touch") return push("finger", { id: event.pointerId, phase, ...place });
            push("move", place);
            setButtons(event.buttons);
        });
    }
    // The field keeps the focus, and a touch screen shows its keyboard only in answer to a touch.
    canvas.addEventListener("mousedown", (event) => {
        event.preventDefault();
        (field.readOnly ? window : field).focus();
    });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("wheel", (event) => {
        event.preventDefault();
        // A pinch on a trackpad comes as a small turn of the wheel with Control.
        const notch = event.deltaMode !== WheelEvent.DOM_DELTA_PIXEL ? 3 : event.ctrlKey && !held.has("control") ? 14 : 100;
        push("wheel", { x: -event.deltaX / notch, y: -event.deltaY / notch });
    }, { passive: false });

    /** @param {boolean} gained */
    function setFocus(gained) {
        if (!gained) releaseKeys();
        if (!gained) setButtons(0);
        push("focus", { gained });
    }
    addEventListener("focus", () => setFocus(true));
    addEventListener("blur", () => setFocus(false));
    document.addEventListener("visibilitychange", () => setFocus(!document.hidden));

    // By their numbers in the standard layout.
    const padButtons = { a: 0, b: 1, x: 2, y: 3, back: 8, start: 9, up: 12, down: 13, left: 14, right: 15 };
    let hasPad = false, tilt = { x: 0, y: 0 };
    addEventListener("gamepadconnected", () => (hasPad = true));
    function pollGamepad() {
        const [pad, second] = navigator.getGamepads().filter((each) => each !== null);
        for (const [name, number] of Object.entries(padButtons)) {
            const down = pad?.buttons[number]?.pressed ?? false;
            if (down !== held.has(`pad_${name}`)) pushKey(`pad_${name}`, down);
        }
        // A second pad only steers, so its stick counts as its cross.
        const [x, y] = second?.axes ?? [0, 0], least = 0.4;
        const tilted = { left: x < -least, right: x > least, up: y < -least, down: y > least, a: false };
        for (const name of /** @type {const} */ (["left", "right", "up", "down", "a"])) {
            const down = tilted[name] || (second?.buttons[padButtons[name]]?.pressed ?? false);
            if (down !== held.has(`pad2_${name}`)) pushKey(`pad2_${name}`, down);
        }
        const now = { x: pad?.axes[0] ?? 0, y: -(pad?.axes[1] ?? 0) };
        if (now.x !== tilt.x || now.y !== tilt.y) push("stick", (tilt = now));
    }

    function takeEvents() {
        if (hasPad) pollGamepad();
        const taken = events;
        events = [];
        return taken;
    }

    return { push, takeEvents, wantText, writeClipboard, readClipboard: () => clipboard };
}
