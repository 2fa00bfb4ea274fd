// A page that has been kept live holds what a fresh one would, and keeps what has not changed.
import assert from "node:assert/strict";
import { test } from "node:test";
import { settled, type } from "./table.js";
import { browser, tableFor } from "./testing.js";

async function setUp(t, lines) {
  const table = tableFor(t);
  table.play(lines.join("\n"));
  await table.start();
  return table;
}

/** Runs in a page. Whether these parts hold what the server would send for them now. */
async function isAsServed(selectors) {
  const html = await (await fetch(location.href)).text();
  const served = new DOMParser().parseFromString(html, "text/html");
  const markup = (root, selector) => {
    const copy = root.querySelector(selector)?.cloneNode(true) ?? document.createElement("p");
    // The script alone says which cards can be targets.
    for (const radio of copy.querySelectorAll("[type=radio]")) radio.disabled = false;
    return copy;
  };
  return selectors.every((one) => markup(document, one).isEqualNode(markup(served, one)));
}

for (const [game, foe] of [
  ["shadowrun", "Razorback"],
  ["serenity", "Calloway"],
]) {
  test(`the GM's and a shared screen keep up with a ${game} fight`, async (t) => {
    const table = await setUp(t, [`start ${game} --seed 2 --fresh`]);
    const gm = await table.open(browser, "/players");
    const shared = await table.open(browser, await gm.getAttribute("a.link", "href"));
    await gm.goto(table.url);
    const lines = [
      ...["auto", "note Again.", "note Again.", "auto", "undo", "undo", "redo", "npcs -f"],
      ...[`hide ${foe}`, `reveal ${foe}`, `set ${foe} side turncoats`, "auto", `remove ${foe}`],
      ...["undo", "note Again.", "end"],
    ];
    for (const line of lines) {
      await type(gm, line);
      await gm.fill("#line", "");
      assert.ok(
        await gm.evaluate(isAsServed, [
          "#cast",
          "#order",
          "#log",
          "#deeds",
          "#attack [name=attacker]",
        ]),
        line,
      );
      for (let tries = 0; !(await shared.evaluate(isAsServed, ["main"])); tries += 1) {
        assert.ok(tries < 200, line);
        await shared.waitForTimeout(50);
      }
    }
  });
}

test("a click takes one request, and leaves unfolded working and the focus alone", async (t) => {
  const table = await setUp(t, ["start shadowrun --seed 1 --fresh"]);
  const gm = await table.open(browser);
  await gm.click("#log summary");
  await gm.getByLabel("Stat block and changes for Hex").focus();
  const requests = [];
  gm.on("request", (request) => requests.push(new URL(request.url()).pathname));
  await gm.keyboard.press("n");
  await settled(gm);
  await gm.locator("#forecast:not(.stale)").waitFor();
  assert.deepEqual(requests, ["/order"]);
  assert.equal(await gm.locator("#log li").count(), 2);
  assert.equal(await gm.locator("#log details[open]").count(), 1);
  assert.match(await gm.getAttribute(":focus", "aria-label"), /Hex/);
});

test("a second target that was ticked too late is not left ticked", async (t) => {
  const table = await setUp(t, ["start shadowrun --seed 1 --fresh"]);
  const gm = await table.open(browser);
  await gm.click("#more summary");
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await gm.route("**/attack?*", (route) => released.then(() => route.continue()));
  await gm.locator("#more").getByLabel("Anvil").check();
  // Razorback is up in this phase, and again in the last but one of the turn.
  table.play("next\n".repeat(10));
  await gm.locator("#log :text('Razorback is up, at 2')").waitFor();
  release();
  await settled(gm);
  assert.equal(await gm.locator("#more").getByLabel("Anvil").isChecked(), false);
});

test("the Chart box shows the measure that a chart will have", async (t) => {
  const table = await setUp(t, ["start example --seed 1 --fresh"]);
  const gm = await table.open(browser, "/analyse");
  const shown = () => gm.getAttribute("#measure", "placeholder");
  assert.equal(await shown(), "each side's wins");
  await gm.getByLabel("Vary").fill("distance=5,10");
  await gm.getByLabel("And also").fill("Ganger.body=2,3");
  assert.match(await shown(), /runners/);
  await gm.selectOption("[name=attacker]", "Blade");
  assert.equal(await shown(), "down");
  await gm.getByLabel("And also").fill("");
  assert.equal(await shown(), "hit, down and hurt");
});
