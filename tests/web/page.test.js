// The page as its users meet it. Places are CSS pixels, in a window of 1000 by 600 unless a test says otherwise.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { test } from "node:test";
import { address, newUser, root, Tab, wobble } from "./page.js";

const spring = address + wobble("link", "mass-on-a-spring");
const scratch = mkdtempSync(`${tmpdir()}/wobble-`);

function linkTo(toml) {
    writeFileSync(`${scratch}/scene.toml`, toml);
    return address + wobble("link", `${scratch}/scene.toml`);
}

async function exported(tab, x, y) {
    await tab.press("Control+e");
    await tab.click(x, y);
    return tab.downloaded(() => tab.press("Enter"));
}

// From the last two troughs of the first quantity.
function periodIn(csv) {
    const rows = csv.toString().trim().split("\n").slice(1).map((line) => line.split(",").map(Number));
    const troughs = rows.filter(([, y], i) => y < rows[i - 1]?.[1] && y <= rows[i + 1]?.[1]);
    return troughs.at(-1)[0] - troughs.at(-2)[0];
}

test("it is one file of under 10 MB", () => assert.ok(statSync(new URL(address)).size < 10e6));

test("a score outlasts a reload, reaches another tab, and verifies from its link", async (t) => {
    const user = await newUser(t), tab = await Tab.open(user), other = await Tab.open(user);
    await other.press("ArrowUp", "ArrowUp");
    await tab.page.bringToFront();
    await tab.press("Enter", "Enter");
    await tab.shows(/Save and play again/);
    await tab.page.keyboard.type("Zo");
    await tab.page.keyboard.insertText("ë 名");
    await tab.press("Enter");
    const link = await tab.copied("l");
    await tab.shot("summary");
    await tab.page.reload();
    await tab.started();
    await tab.press("ArrowUp", "ArrowUp", "Enter");
    await tab.shows(/^Zoë 名$/);
    await tab.shows(/^verified$/i);
    await tab.page.close();
    await other.press("Enter");
    await other.shows(/^Zoë 名$/);
    await other.page.close();

    const friend = await Tab.open(await newUser(t), link);
    await friend.press("Enter");
    await friend.shows(/^Verified/);
    await friend.shot("challenge");
    await friend.press("Enter");
    await friend.shows(/^A challenge$/);
});

test("a slider changes the period, and the exports download", async (t) => {
    const tab = await Tab.open(await newUser(t), spring);
    await tab.drag([806, 255], [880, 255]);
    const stiffness = Number(/stiffness = (\S+)/.exec(wobble("import", await tab.copied("Control+l")))[1]);
    assert.ok(stiffness > 60);
    await tab.press("Control+r");
    const restarted = Number((await tab.page.evaluate(() => [...window.written].findLast((words) => /^\d+\.\d\d s$/.test(words)))).slice(0, -2));
    await tab.shows(new RegExp(`^${Math.ceil(restarted) + 3}\\.\\d\\d s$`));
    await tab.press("Space");
    assert.ok(Math.abs(periodIn(await exported(tab, 699, 205)) - (2 * Math.PI) / Math.sqrt(stiffness)) < 0.02);
    assert.match((await exported(tab, 562, 254)).toString("latin1", 0, 4), /PNG/);
    assert.match((await exported(tab, 630, 304)).toString(), /^<svg.*<path/);
    writeFileSync(`${scratch}/run.wobble`, await exported(tab, 699, 404));
    wobble("replay", `${scratch}/run.wobble`, "--verify");
});

test("a drawing goes to a new page in its link, and is offered back after a reload", async (t) => {
    const user = await newUser(t), tab = await Tab.open(user, linkTo('name = "<b>名</b>"\nworld.walls.bottom = 0'));
    await tab.press("b");
    await tab.drag([300, 150], [400, 220]);
    const link = await tab.copied("Control+l");
    assert.match(wobble("import", link), /shape = "box"/);
    await tab.page.reload();
    await tab.started();
    await tab.shot("restore");
    await tab.press("Enter");
    assert.equal(await tab.copied("Control+l"), link);
    await tab.page.close();
    const friend = await Tab.open(await newUser(t), link);
    assert.equal(await friend.page.title(), "<b>名</b> – Wobble");
    assert.equal(await friend.copied("Control+l"), link);
});

test("a dropped table is fitted", async (t) => {
    const tab = await Tab.open(await newUser(t), address + wobble("link", "mass-on-a-spring", "--set", "bob.mass=0.25"));
    await tab.press("Space");
    await tab.drop("spring.csv", readFileSync(new URL("docs/data/spring.csv", root)));
    await tab.click(615, 430);
    for (const place of [[468, 238], [588, 238], [500, 451]]) await tab.click(...place); // stiffness, damping and Run
    await tab.shows(/^residual/);
    await tab.shot("fit");
    const rows = (await exported(tab, 699, 205)).toString().trim().split("\n").slice(1);
    const rms = Math.hypot(...rows.map((row) => Number(row.split(",").at(-1)))) / Math.sqrt(rows.length);
    assert.ok(rms > 0.0005 && rms < 0.0015, `${rms} m is not the data's noise of 1 mm`);
});

test("a student does the lab, and its report has the slope of their own spring", async (t) => {
    const lab = new URL("docs/data/lab.toml", root).pathname;
    const tab = await Tab.open(await newUser(t), address + wobble("link", lab));
    await tab.page.keyboard.type("Student A");
    await tab.press("Enter", "Space");
    await tab.click(615, 430);
    for (const [y, words] of [[335, "T"], [373, "T2 = T^2"]]) {
        await tab.click(540, y);
        await tab.page.keyboard.type(words);
        await tab.frames(20);
    }
    for (const place of [[466, 410], [495, 563]]) await tab.click(...place); // the trend line, and Run
    await tab.shows(/slope/);
    await tab.shot("lab");
    assert.match((await exported(tab, 699, 254)).toString("latin1", 0, 5), /%PDF/);
    const slope = Number(/slope = ([\d.]+)/.exec(await exported(tab, 699, 455))[1]);
    const dealt = Number(/stiffness = (\S+)/.exec(wobble("import", lab, "--student", "Student A"))[1]);
    assert.ok(Math.abs((4 * Math.PI ** 2) / slope - dealt) < 0.05);
});

test("a hunt is dashed by touch, and its film outlasts a reload", async (t) => {
    const tab = await Tab.open(await newUser(t, { viewport: { width: 1024, height: 768 }, hasTouch: true }));
    await tab.press("Enter", "Tab");
    await tab.shot("tablet-arenas");
    await tab.touch([[670, 350]]);
    await tab.shows(/^Go$/);
    await tab.touch(Array(30).fill([954, 698]));
    await tab.shot("tablet-hunt");
    await tab.shows(/Save and play again/);
    await tab.press("Enter");
    await tab.shot("tablet-results");
    const row = await tab.page.evaluate(() => {
        const key = Object.keys(localStorage).find((each) => each.endsWith("hunt.tsv"));
        return localStorage[key];
    });
    assert.match(row, /S\d+.*\thunt\t/);
    await tab.page.reload();
    await tab.started();
    const films = await tab.page.evaluate(() => new Promise((resolve) => {
        indexedDB.open("wobble").onsuccess = ({ target }) => {
            target.result.transaction("films").objectStore("films").count().onsuccess = (event) => resolve(event.target.result);
        };
    }));
    assert.equal(films, 1);
});

test("a phone plays by touch", async (t) => {
    const phone = { viewport: { width: 844, height: 390 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
    const user = await newUser(t, phone), tab = await Tab.open(user);
    await tab.touch([[422, 176]]);
    await tab.shot("phone-arenas");
    await tab.press("Enter");
    await tab.shows(/Drag anywhere/);
    await tab.shows(/^Go$/);
    const session = await user.newCDPSession(tab.page);
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 700, y: 300 }] });
    await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: 700, y: 200 }] });
    await tab.frames(3);
    await tab.shot("phone-chase");
    await tab.shows(/Save and play again/);
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await tab.touch([[350, 375]]);
    await tab.shows(/Copy link/);
    const scores = await tab.page.evaluate(() => Object.values(localStorage).join());
    assert.match(scores, /\tAnonymous\t.*\t(s\d+)?w\d+\n/); // its keys: up, and nothing else
    await tab.page.goto(address + wobble("link", "jelly-car"));
    await tab.page.waitForFunction(() => document.title.includes("Jelly"));
    await tab.touch([[300, 120], [250, 120]], [[400, 120], [450, 120]]);
    await tab.shows(/^→$/);
    await tab.shot("phone-sandbox");
});

test("a handout runs its scene and stores nothing", async (t) => {
    wobble("link", "pendulum", "--page", `${scratch}/handout.html`);
    const tab = await Tab.open(await newUser(t), `file://${scratch}/handout.html`);
    await tab.press("b");
    await tab.drag([300, 150], [400, 220]);
    await tab.shot("handout");
    assert.equal(await tab.page.title(), "Pendulum at large angles – Wobble");
    assert.equal(await tab.page.evaluate(() => localStorage.length), 0);
});

test("it says when storage is refused, when a scene is too heavy, and when there is no WebGL 2", async (t) => {
    const user = await newUser(t);
    await user.addInitScript(() => Object.defineProperty(window, "localStorage", { get: () => { throw new Error("Refused"); } }));
    const tab = await Tab.open(user, spring);
    await tab.drag([806, 255], [880, 255]);
    await tab.shows(/does not let this page/);
    await tab.page.goto(linkTo('world.substeps = 10000\nbody = [{shape="sheet", grid=[200,200], stiffness=9, pinned=[0]}]'));
    await tab.page.getByText("too heavy").waitFor();
    await user.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
    await tab.page.getByRole("button").click();
    await tab.page.getByText("needs WebGL 2").waitFor();
});
