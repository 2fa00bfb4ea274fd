// Times what a GM waits for, inside the page: from a click to the frame that shows its result.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { crowd } from "./crowd.js";
import { Table, launch, settled } from "./table.js";

/** @typedef {import("./table.js").Page} Page */
/** @typedef {{ painted: number, wins: number, risks: number }} Times */

const GAMES = /** @type {const} */ (["shadowrun", "serenity"]);
const SCREENS = 8;
/** The server gives a forecast eight seconds. */
const PATIENCE_MS = 9000;

/**
 * Runs in the page. Gives the milliseconds from clicking `control` until `part` has changed and is
 * painted, and with `patience` until the forecast's wins, and then its risks, are within one point.
 * @param {{ control: string, part: string, patience: number }} click
 * @returns {Promise<Times>}
 */
async function timeClick({ control, part, patience }) {
  const start = performance.now();
  /**
   * @param {() => boolean} isDone
   * @param {number} limit
   * @returns {Promise<number>}
   */
  const paintedOnce = (isDone, limit) =>
    new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (!isDone()) return;
        observer.disconnect();
        // A task that is queued from a frame's callback runs once that frame has been painted.
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
      });
      const everything = { subtree: true, childList: true, attributes: true, characterData: true };
      observer.observe(document.body, everything);
      setTimeout(() => {
        observer.disconnect();
        resolve(Infinity);
      }, limit);
    });
  const read = () => document.querySelector(part)?.innerHTML;
  const before = read();
  const hasChanged = () => read() !== before;
  /** @param {string} selector A part of a fresh forecast, which gives a margin if it has one. */
  const isWithinPoint = (selector) => {
    const text = document.querySelector(`#forecast:not(.stale) ${selector}`)?.textContent;
    return hasChanged() && Boolean(text) && Number(text?.match(/±([\d.]+)/)?.[1] ?? 0) <= 1;
  };
  const painted = paintedOnce(hasChanged, 20000);
  const wins = paintedOnce(() => isWithinPoint("h2 small"), patience);
  const risks = paintedOnce(() => isWithinPoint("h2 small") && isWithinPoint("th"), patience);
  /** @type {HTMLElement} */ (document.querySelector(control)).click();
  return { painted: await painted, wins: await wins, risks: await risks };
}

/**
 * @param {Page} gm
 * @param {string} control
 * @param {string} part
 * @param {number} [patience]
 */
async function click(gm, control, part, patience = 0) {
  const times = await gm.evaluate(timeClick, { control, part, patience });
  await settled(gm);
  // As a GM would, it reads the screen before the next click.
  await delay(100);
  assert.ok(Number.isFinite(times.painted), `${control} changed nothing`);
  return times;
}

/**
 * @param {string} label
 * @param {string} figure
 */
function row(label, figure) {
  console.log(`${label.padEnd(62)} ${figure}`);
}

/** @param {number[]} times */
function medianAndWorst(times) {
  const sorted = times.toSorted((one, other) => one - other);
  const shown = sorted.map((time) => (time < Infinity ? time.toFixed(0) : `over ${PATIENCE_MS}`));
  return `${shown[shown.length >> 1]} ms, at worst ${shown.at(-1)}`;
}

const browser = await launch();

/** Chromium takes a second of work to set up each window, which is no part of any click. */
async function browserIsIdle() {
  const session = await browser.newBrowserCDPSession();
  const secondsUsed = async () => {
    const { processInfo } = await session.send("SystemInfo.getProcessInfo");
    return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  };
  let before;
  let now = await secondsUsed();
  do {
    await delay(500);
    before = now;
    now = await secondsUsed();
  } while (now - before > 0.05);
}

/**
 * Opens the GM's screen on a fight, and waits for its first forecast.
 * @param {(typeof GAMES)[number]} game
 * @param {number} size Ten is the game's sample.
 * @param {number} [logLength]
 */
async function openTable(game, size, logLength = 0) {
  const table = new Table("release");
  const file = join(table.folder, "crowd.toml");
  writeFileSync(file, crowd(game, size));
  const notes = "note Smoke drifts across the yard.\n".repeat(logLength);
  table.play(`start "${size === 10 ? game : file}" --seed 1 --fresh\n${notes}`);
  await table.start();
  const gm = await table.open(browser);
  await gm.locator("#forecast:not(.stale)").waitFor();
  assert.equal(await gm.locator("#cast .card").count(), size);
  await browserIsIdle();
  return { table, gm };
}

/** @param {Table} table */
async function openPlayersScreens(table) {
  const links = await (await fetch(`${table.url}players`)).text();
  const paths = [...new Set(links.match(/\/p\/\w+/g))];
  for (let screen = 1; screen < SCREENS; screen += 1) {
    await table.open(browser, paths[screen % paths.length]);
  }
  await browserIsIdle();
}

/**
 * @param {Table} table
 * @param {string} label
 */
async function closeTable(table, label) {
  assert.deepEqual(table.errors, []);
  if (process.platform === "linux") {
    const status = readFileSync(`/proc/${table.server?.pid}/status`, "utf8");
    const kilobytes = Number(status.match(/VmHWM:\s*(\d+)/)?.[1]);
    row(`${label}: the server's peak memory`, `${Math.round(kilobytes / 1024)} MB`);
  }
  await Promise.all(browser.contexts().map((context) => context.close()));
  await table.close();
}

/**
 * Whoever is up attacks if they may, and otherwise the turn moves on.
 * @param {Page} gm
 * @param {number} round
 */
async function nextAction(gm, round) {
  return round % 2 && (await gm.locator("#roll:enabled").count()) ? "#roll" : "#next";
}

/**
 * @param {(typeof GAMES)[number]} game
 * @param {number} size
 */
async function timeFight(game, size) {
  const label = size === 10 ? `the ${game} sample` : `${game}, ${size} who all differ`;
  const { table, gm } = await openTable(game, size, size === 10 ? 0 : 1000);
  const forecasts = [];
  for (let round = 0; round < (size === 10 ? 9 : 3); round += 1) {
    forecasts.push(await click(gm, await nextAction(gm, round), "#log ol", PATIENCE_MS));
  }
  await openPlayersScreens(table);
  // These do not wait for the forecast, so they compete with it.
  const clicks = [];
  const odds = [];
  for (let round = 0; round < 11; round += 1) {
    odds.push(await click(gm, "#cast .card:not(.out) input:enabled:not(:checked)", "#target"));
    clicks.push(await click(gm, await nextAction(gm, round), "#log ol"));
  }
  row(`${label}: a click, eight screens`, medianAndWorst(clicks.map((times) => times.painted)));
  row(`${label}: new odds, eight screens`, medianAndWorst(odds.map((times) => times.painted)));
  row(`${label}: wins to one point`, medianAndWorst(forecasts.map((times) => times.wins)));
  row(`${label}: every risk too`, medianAndWorst(forecasts.map((times) => times.risks)));
  await closeTable(table, label);
}

/** @param {(typeof GAMES)[number]} game */
async function weighCrowd(game) {
  const { table, gm } = await openTable(game, 1000);
  await openPlayersScreens(table);
  // The caches take several forecasts to fill.
  for (let round = 0; round < 5; round += 1) {
    await click(gm, await nextAction(gm, round), "#log ol");
    await gm.locator("#forecast:not(.stale)").waitFor();
  }
  await closeTable(table, `${game}, 1,000 who all differ`);
}

for (const size of [10, 100]) for (const game of GAMES) await timeFight(game, size);
for (const game of GAMES) await weighCrowd(game);
await browser.close();
