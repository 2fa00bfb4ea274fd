// What must hold on every page.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import axe from "axe-core";
import { browser, tableFor } from "./testing.js";

const NAME = "<img src=x onerror=alert(1)>";
const ENCOUNTER = `system = "shadowrun"
name = "${NAME}"
[[combatant]]
name = "${NAME}"
template = "Ganger"
side = "${NAME}"
player = true
notes = "${NAME}"
weapons = [{ base = "SMG", name = "${NAME}" }]
[[combatant]]
template = "Guard"
`;

test("names stay text, nothing overflows a phone, and axe finds no fault", async (t) => {
  const table = tableFor(t);
  writeFileSync(join(table.folder, "odd.toml"), ENCOUNTER);
  table.play(`start "${join(table.folder, "odd.toml")}"\nattack "${NAME}" Guard -f\nnote ${NAME}`);
  const page = await (await table.start()).open(browser, "/players");
  const links = await page
    .locator("a.link")
    .evaluateAll((links) => links.map((link) => link.pathname));
  assert.ok(
    (await page.request.post(`${table.url}prepare/upload?name=odd.toml`, { data: ENCOUNTER })).ok(),
  );
  const sweep = "/analyse?source=0&vary=distance%3D5,10&ask=sweep";

  for (const path of [
    "/",
    "/fights",
    "/prepare",
    "/players",
    "/cards",
    sweep,
    "/rules",
    ...links,
  ]) {
    for (const [width, colorScheme] of [
      [1366, "light"],
      [390, "dark"],
    ]) {
      await page.setViewportSize({ width, height: 768 });
      await page.emulateMedia({ colorScheme });
      await page.goto(new URL(path, table.url).href);
      if (path === "/") await page.locator("#forecast:not(.stale)").waitFor();
      if (path !== "/rules")
        assert.ok((await page.locator("main").textContent()).includes(NAME), path);
      assert.equal(await page.locator("img[src=x]").count(), 0, path);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width, path);
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() =>
        window.axe.run({ runOnly: ["wcag2a", "wcag2aa"], preload: false }),
      );
      assert.deepEqual(
        violations.map((fault) => `${path} ${fault.id}: ${fault.nodes[0].html}`),
        [],
      );
    }
  }
  await page.goto(table.url);
  await page.getByLabel(`Stat block and changes for ${NAME}`).click();
  await page.locator("#sheet .notes").waitFor();
  assert.equal(await page.locator("img[src=x]").count(), 0);
});
