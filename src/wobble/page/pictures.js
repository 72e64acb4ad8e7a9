// A DrawList as pixels or as SVG. A text's two points are its anchor, and the corner of its box from there.

/** @typedef {{kind: string, fill: string, stroke: string, width: number, radius: number, points: number[][],
 *             text: string, vertical: boolean, setting: Setting}} Item
 * @typedef {{width: number, height: number, scale: number, background: string, items: Item[]}} Picture */

const pictures = (() => {
    /** @param {Item} item */
    function pathOf({ kind, points, radius: r }) {
        const places = points.map((point) => point.map((each) => each.toFixed(2)).join(" "));
        if (kind === "circle") return `M${places[0]}m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
        if (kind === "clip") return `M${places[0]}H${points[1][0]}V${points[1][1]}H${points[0][0]}z`;
        return `M${places.join("L")}${kind === "polygon" ? "z" : ""}`;
    }

    /** @param {Picture} picture */
    function paint({ width, height, scale, background, items }) {
        const canvas = document.createElement("canvas");
        [canvas.width, canvas.height] = [Math.round(width * scale), Math.round(height * scale)];
        const ink = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
        ink.scale(scale, scale);
        ink.fillStyle = background;
        ink.fillRect(0, 0, width + 1, height + 1);
        ink.lineCap = ink.lineJoin = "round";
        ink.save();
        for (const item of items) {
            if (item.kind === "clip") {
                ink.restore();
                ink.save();
                ink.clip(new Path2D(pathOf(item)));
                continue;
            }
            ink.fillStyle = item.fill === "none" ? "transparent" : item.fill;
            if (item.kind === "text") {
                const [anchor, corner] = item.points;
                ink.save();
                ink.translate(anchor[0], anchor[1]);
                if (item.vertical) ink.rotate(-Math.PI / 2);
                text.draw(ink, item.text, item.setting, corner[0], corner[1]);
                ink.restore();
                continue;
            }
            const path = new Path2D(pathOf(item));
            ink.fill(path);
            [ink.strokeStyle, ink.lineWidth] = [item.stroke, item.width];
            if (item.stroke !== "none") ink.stroke(path);
        }
        return ink;
    }

    /** Built as a document, so that text stays text.
     * @param {Picture} picture */
    function toSvg({ width, height, background, items }) {
        /** @param {Element | null} parent
         * @param {string} name
         * @param {Record<string, string | number>} attributes */
        const add = (parent, name, attributes) => {
            const element = document.createElementNS("http://www.w3.org/2000/svg", name);
            for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
            parent?.append(element);
            return element;
        };
        const root = add(null, "svg", {
            width, height, viewBox: `0 0 ${width} ${height}`, "stroke-linecap": "round", "stroke-linejoin": "round",
            "font-family": "Inter, sans-serif",
        });
        add(root, "rect", { width, height, fill: background });
        let group = root;
        for (const [index, item] of items.entries()) {
            if (item.kind === "clip") {
                add(add(root, "clipPath", { id: `clip${index}` }), "path", { d: pathOf(item) });
                group = add(root, "g", { "clip-path": `url(#clip${index})` });
            } else if (item.kind === "text") {
                const [anchor, corner] = item.points;
                const box = add(group, "g", {
                    transform: `translate(${anchor}) rotate(${item.vertical ? -90 : 0}) translate(${corner})`,
                    fill: item.fill, "font-size": item.setting.size, "font-weight": item.setting.bold ? 600 : 400,
                });
                for (const { words, x, y } of text.layOut(item.text, item.setting).lines)
                    add(box, "text", { x, y }).textContent = words.replace(/\p{Cc}/gu, " ");
            } else {
                add(group, "path", { d: pathOf(item), fill: item.fill, stroke: item.stroke, "stroke-width": item.width });
            }
        }
        return new XMLSerializer().serializeToString(root);
    }

    return { paint, toSvg };
})();
