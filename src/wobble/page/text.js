// Lays out and draws text with the browser's own fonts behind Inter, so that any script works.

/** @typedef {{size: number, bold: boolean, tabular: boolean, wrap: number, align: number}} Setting */

const text = (() => {
    const ink = /** @type {CanvasRenderingContext2D} */ (
        document.createElement("canvas").getContext("2d", { willReadFrequently: true })
    );
    const ascent = 0.969, lineHeight = 1.21; // Inter's, in ems

    /** @param {Setting} setting */
    const fontOf = ({ bold, size, tabular }) =>
        `${bold ? 600 : 400} ${size}px ${tabular ? "WobbleTabular" : "Wobble"}, WobbleIcons, Inter, sans-serif`;

    /** @param {string} line */
    const widthOf = (line) => ink.measureText(line).width;

    /** Breaks at spaces, and within a word only where that is too long for a line.
     * @param {string} paragraph
     * @param {number} width */
    function wrapped(paragraph, width) {
        const lines = [""];
        for (const word of paragraph.split(/(?<= )/)) {
            for (const piece of widthOf(word.trimEnd()) > width ? word : [word]) {
                const last = lines.length - 1;
                if (lines[last] !== "" && widthOf(lines[last] + piece.trimEnd()) > width) lines.push(piece);
                else lines[last] += piece;
            }
        }
        return lines.map((line) => line.trimEnd());
    }

    /** The size of its box, and where each line's baseline begins in that.
     * @param {string} words
     * @param {Setting} setting */
    function layOut(words, setting) {
        ink.font = fontOf(setting);
        const lines = words.split("\n").flatMap((line) => (setting.wrap > 0 ? wrapped(line, setting.wrap) : line));
        const line = Math.ceil(lineHeight * setting.size), step = line + (setting.wrap > 0 ? 0.2 * setting.size : 0);
        const widths = lines.map(widthOf), width = Math.ceil(widths.reduce((a, b) => Math.max(a, b)));
        return {
            width,
            height: Math.ceil(line + step * (lines.length - 1)),
            lines: lines.map((own, i) => ({
                words: own,
                x: ((width - widths[i]) * setting.align) / 2,
                y: Math.round(ascent * setting.size + step * i),
            })),
        };
    }

    /** @param {CanvasRenderingContext2D} on
     * @param {string} words
     * @param {Setting} setting
     * @param {number} x
     * @param {number} y */
    function draw(on, words, setting, x, y) {
        const { lines } = layOut(words, setting);
        on.font = fontOf(setting);
        for (const line of lines) on.fillText(line.words, x + line.x, y + line.y);
    }

    /** @param {string} words
     * @param {Setting} setting
     * @param {Uint8Array} coverage
     * @param {number} width
     * @param {number} margin */
    function rasterise(words, setting, coverage, width, margin) {
        const height = coverage.length / width;
        if (ink.canvas.width < width) ink.canvas.width = width;
        if (ink.canvas.height < height) ink.canvas.height = height;
        ink.clearRect(0, 0, width, height);
        ink.fillStyle = "white";
        draw(ink, words, setting, margin, margin);
        const { data } = ink.getImageData(0, 0, width, height);
        for (let i = 0; i < coverage.length; ++i) coverage[i] = data[4 * i + 3];
    }

    /** @param {Record<"regular" | "bold" | "icons", ArrayBuffer>} files */
    async function loadFonts({ regular, bold, icons }) {
        const faces = [new FontFace("WobbleIcons", icons)];
        for (const [family, featureSettings] of [["Wobble", "normal"], ["WobbleTabular", '"tnum"']]) {
            const unicodeRange = "U+0-EFFF, U+F300-10FFFF"; // Inter has glyphs of its own where the icons are
            faces.push(new FontFace(family, regular, { featureSettings, unicodeRange, weight: "400" }));
            faces.push(new FontFace(family, bold, { featureSettings, unicodeRange, weight: "600" }));
        }
        for (const face of faces) document.fonts.add(await face.load());
    }

    return { layOut, draw, rasterise, loadFonts };
})();
