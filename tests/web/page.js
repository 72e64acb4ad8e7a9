// Opens the built page in Chromium, and watches it from outside.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after } from "node:test";
import { chromium } from "playwright-core";

export const root = new URL("../../", import.meta.url);
export const address = new URL("build/web/index.html", root).href;
export const wobble = (...words) => execFileSync(new URL("build/wobble", root).pathname, words, { encoding: "utf8" }).trim();

const browser = await chromium.launch({
    executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    args: ["--enable-unsafe-swiftshader"],
});
after(() => browser.close());

// One user's browser, whose tabs share their storage. No tab may throw, or ask the network for anything.
export async function newUser(t, options = {}) {
    const user = await browser.newContext({ viewport: { width: 1000, height: 600 }, ...options });
    const faults = [];
    user.on("weberror", (error) => faults.push(error.error().message));
    user.on("request", (request) => /^(file|blob|data):/.test(request.url()) || faults.push(request.url()));
    user.setDefaultTimeout(300_000);
    // The picture's text is all laid out through a canvas, once.
    await user.addInitScript(() => {
        const measure = CanvasRenderingContext2D.prototype.measureText;
        window.written = new Set();
        CanvasRenderingContext2D.prototype.measureText = function (words) {
            window.written.add(words);
            return measure.call(this, words);
        };
        addEventListener("copy", (event) => setTimeout(() => (window.copied = event.copiedText)), true);
        const set = DataTransfer.prototype.setData;
        DataTransfer.prototype.setData = function (type, words) {
            window.event.copiedText = words;
            set.call(this, type, words);
        };
    });
    t.after(async () => {
        await user.close();
        assert.deepEqual(faults, []);
    });
    return user;
}

export class Tab {
    static async open(user, url = address) {
        const tab = new Tab();
        tab.page = await user.newPage();
        await tab.page.goto(url);
        await tab.started();
        return tab;
    }

    async started() {
        await this.page.locator("#message").waitFor({ state: "hidden" });
        await this.frames(4);
    }

    frames(count) {
        return this.page.evaluate(async (left) => {
            while (left-- > 0) await new Promise(requestAnimationFrame);
        }, count);
    }

    // The first text of the picture that matches, once there is one.
    async shows(pattern) {
        const found = await this.page.waitForFunction((own) => [...window.written].find((words) => own.test(words)), pattern);
        return found.jsonValue();
    }

    async press(...keys) {
        for (const key of keys) {
            await this.page.keyboard.press(key);
            await this.frames(5);
        }
    }

    async click(x, y) {
        await this.page.mouse.click(x, y);
        await this.frames(6);
    }

    async drag(from, to) {
        await this.page.mouse.move(...from);
        await this.page.mouse.down();
        await this.page.mouse.move(...to, { steps: 4 });
        await this.page.mouse.up();
        await this.frames(8);
    }

    // Each finger's path, all of one length.
    async touch(...paths) {
        const session = await this.page.context().newCDPSession(this.page);
        for (const i of paths[0].keys()) {
            const touchPoints = paths.map((path, id) => ({ id, x: path[i][0], y: path[i][1] }));
            await session.send("Input.dispatchTouchEvent", { type: i === 0 ? "touchStart" : "touchMove", touchPoints });
        }
        await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
        await this.frames(8);
    }

    async copied(...keys) {
        await this.page.evaluate(() => (window.copied = undefined));
        await this.press(...keys);
        return (await this.page.waitForFunction(() => window.copied)).jsonValue();
    }

    async downloaded(cause) {
        const [download] = await Promise.all([this.page.waitForEvent("download"), cause()]);
        return readFileSync(await download.path());
    }

    async drop(name, content) {
        await this.page.evaluate(([own, bytes]) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([new Uint8Array(bytes)], own));
            dispatchEvent(new DragEvent("drop", { dataTransfer }));
        }, [name, [...Buffer.from(content)]]);
        await this.frames(10);
    }

    // With WOBBLE_SHOTS set to a folder.
    async shot(name) {
        if (process.env.WOBBLE_SHOTS) await this.page.screenshot({ path: `${process.env.WOBBLE_SHOTS}/${name}.png` });
    }
}
