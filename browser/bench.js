// Times what a GM waits for, inside the page: from the click to the frame that shows its result.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, Table, launch } from "./table.js";

/**
 * The milliseconds from clicking `control` until `part` changes and is painted, and until the forecast is fresh.
 * @param {[string, string]} selectors
 * @returns {Promise<[number, number]>}
 */
async function click([control, part]) {
  /** @param {() => unknown} isDone */
  const until = async (isDone) => {
    while (!isDone()) await new Promise((resolve) => setTimeout(resolve));
  };
  const read = () => document.querySelector(part)?.innerHTML;
  const [before, start] = [read(), performance.now()];
  /** @type {HTMLElement} */ (document.querySelector(control)).click();
  await until(() => read() !== before);
  await new Promise(requestAnimationFrame);
  const shown = performance.now() - start;
  await until(() => document.querySelector("#forecast:not(.stale)") && document.body.ariaBusy !== "true");
  return [shown, performance.now() - start];
}

/**
 * @param {string} label
 * @param {number[]} times
 */
function row(label, times) {
  times.sort((a, b) => a - b);
  console.log(`${label.padEnd(62)} ${times[times.length >> 1].toFixed(0)} ms, at worst ${times.at(-1)?.toFixed(0)}`);
}

const browser = await launch();
for (const game of ["shadowrun", "serenity"]) {
  for (const crowd of [1, 10]) {
    const table = new Table("release");
    const [file, label] = [join(table.folder, "crowd.toml"), `${game}, ${10 * crowd} combatants`];
    const reference = readFileSync(join(ROOT, `crates/firefight/tests/cases/${game}-fight.toml`), "utf8").replace('name = "Boss"', "$&\ncount = 1");
    writeFileSync(file, reference.replace(/count = (\d+)/g, (_, count) => `count = ${count * crowd}`).replace(/tactics = .*/g, ""));
    table.play(crowd === 1 ? `start ${game} --seed 1` : `start "${file}" --seed 1\n${"next\n".repeat(5000)}`);
    const page = await (await table.start()).open(browser);
    const link = await (await page.request.get(`${table.url}players`)).text();
    for (let screen = 0; screen < 7; screen += 1) await table.open(browser, link.match(/\/p\/\w+/)?.[0]);
    await page.waitForTimeout(3000);
    /** @type {number[][]} */
    const [clicks, odds, forecasts] = [[], [], []];
    for (let round = 0; round < 15; round += 1) {
      odds.push((await page.evaluate(click, /** @type {[string, string]} */ (["#cast input:enabled:not(:checked)", "#target"])))[0]);
      const [shown, forecast] = await page.evaluate(click, /** @type {[string, string]} */ (["#next", "#log ol"]));
      clicks.push(shown);
      forecasts.push(forecast);
    }
    assert.equal(await page.locator("#cast .card").count(), 10 * crowd);
    assert.deepEqual(table.errors, []);
    row(`${label}: a click`, clicks);
    row(`${label}: new odds`, odds);
    row(`${label}: the forecast`, forecasts);
    if (process.platform === "linux") {
      const peak = readFileSync(`/proc/${table.server?.pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/)?.[1];
      console.log(`${`${label}: the server's peak memory, eight screens`.padEnd(62)} ${Math.round(Number(peak) / 1024)} MB`);
    }
    await Promise.all(browser.contexts().map((context) => context.close()));
    await table.close();
  }
}
await browser.close();
