// Whole evenings in a real browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { settled, type } from "./table.js";
import { browser, tableFor } from "./testing.js";

const state = (table) => JSON.parse(table.play("show --json")).fight;
const phone = { viewport: { width: 390, height: 800 } };

async function press(page, selector) {
  await page.click(selector);
  await settled(page);
}

for (const [game, player, foe, answer, shown] of [
  ["shadowrun", "Blade", "Razorback", "5 5 5 5 5 4 1 2", "6 successes"],
  ["serenity", "Juno", "Calloway", "10 9", "19"],
]) {
  test(`a whole ${game} fight, with a phone, a restart in mid-attack and an undo`, async (t) => {
    const table = await tableFor(t).start("--lan");
    const gm = await table.open(browser);
    await gm.click(`#start-${game}`);
    await gm.locator("#cast").waitFor();
    // Again with a seed, so that every run plays the same fight.
    await type(gm, `start ${game} --seed 1 --fresh`);
    await type(gm, `dice ${player}`);
    await type(gm, `ask ${player} none`);
    // Those before them do nothing, so that they come to their turn unhurt.
    for (let turns = 0; state(table).up !== player; turns += 1) {
      assert.ok(turns < 30);
      await press(gm, "#next");
    }
    const links = await gm.context().newPage();
    await links.goto(new URL("/players", table.url).href);
    const hand = await table.open(
      browser,
      await links.locator(`article:has(h2:text-is("${player}")) a`).getAttribute("href"),
      phone,
    );
    await hand.getByText("You are up").waitFor();

    await gm.getByLabel(`Target ${foe}`).check();
    await settled(gm);
    const before = state(table);
    await press(gm, "#roll");
    await hand.locator("#answer").waitFor();

    await table.stop();
    await gm.locator("#offline").waitFor();
    await table.start("--lan");
    await Promise.all(
      [gm, hand].map((page) => page.locator("#offline").waitFor({ state: "hidden" })),
    );
    await hand.fill("#answer", "99 99 99");
    await hand.press("#answer", "Enter");
    await hand.locator("#toast.error").waitFor();
    await hand.fill("#answer", answer);
    await hand.press("#answer", "Enter");
    await Promise.all(
      [gm, hand].map((page) =>
        page.locator(`#action, #log`).locator(`summary:has-text("${shown}")`).first().waitFor(),
      ),
    );

    while ((await gm.locator(".question").count()) || state(table).question)
      await press(gm, "#undo");
    while (JSON.stringify(state(table)) !== JSON.stringify(before)) await press(gm, "#undo");
    assert.ok((await gm.locator("#log .undone").count()) >= 2);

    await type(gm, `dice ${player} auto`);
    for (let clicks = 0; clicks < 3; clicks += 1) {
      await press(
        gm,
        (await gm.locator("#npcs").isEnabled()) ? "#npcs" : "#deeds button:text('By tactics')",
      );
    }
    // The rest is more of the same, and much quicker without a page to draw.
    for (let turns = 0; !JSON.parse(table.play("auto --json")).outcome; turns += 1)
      assert.ok(turns < 400);
    await press(gm, ".outcome button");
    assert.equal(state(table).ended, true);
    await hand.getByText("The fight ends.").waitFor();
  });
}

test("the odds redraw, and a forbidden attack says why and can be forced", async (t) => {
  const table = await tableFor(t).start();
  table.play("start example --seed 1");
  while (state(table).up !== "Blade") table.play("next");
  const gm = await table.open(browser);
  await gm.selectOption("#attack [name=attacker]", "Ganger");
  await gm.locator('.forbidden:has-text("Blade\'s turn")').waitFor();
  assert.equal(await gm.inputValue("#target"), "Blade");
  await gm.selectOption("#attack [name=attacker]", "Blade");
  await settled(gm);
  assert.equal(await gm.inputValue("#target"), "Ganger");
  await gm.selectOption("[name='--rounds']", "3");
  // The worked example: 159539/165888 to hit, and 42756361/143327232 for a Deadly wound.
  await gm.locator("#odds:has-text('96.2%'):has-text('29.8%')").waitFor();
  await gm.fill("[name='--distance']", "900");
  await gm.locator(".forbidden:has-text('out of range')").waitFor();
  await press(gm, ".forbidden button");
  await gm.locator("#log:has-text('Forced by the GM')").waitFor();

  // Amending starts from that attack's own options, and drops those that are cleared.
  await gm.keyboard.press("m");
  await gm.locator("#attack:has-text('Amending: Blade attacks')").waitFor();
  await gm.fill("[name='--distance']", "");
  await gm.locator("#odds:has-text('96.2%')").waitFor();
  await gm.fill("[name='--modifier']", "1");
  await settled(gm);
  await press(gm, (await gm.isEnabled("#roll")) ? "#roll" : ".forbidden button");
  const working = await gm.locator("#log li").first().textContent();
  assert.match(working, /amends.*3 rounds.*against 5/s);
  assert.doesNotMatch(working, /extreme range/);
});

test("an update from play leaves typing alone", async (t) => {
  const table = await tableFor(t).start();
  table.play("start shadowrun --seed 1");
  const gm = await table.open(browser);
  await gm.locator("#line").pressSequentially("set Raz");
  table.play("note Sirens.");
  await gm.locator("#log:has-text('Sirens.')").waitFor();
  await gm.keyboard.press("Tab");
  await gm.waitForFunction(() => document.activeElement.value === "set Razorback ");
  await gm.keyboard.type("stun 3\n");
  await gm.getByRole("img", { name: "Stun: 3 of 10 boxes" }).waitFor();
  assert.equal(await gm.inputValue("#line"), "");

  await gm.keyboard.press("Escape");
  await gm.keyboard.press("u");
  await gm.locator("#log .undone").waitFor();
});

test("the difficulty is that of the fight that would start", async (t) => {
  const table = await tableFor(t).start();
  table.play("start example\ndamage Blade 9D\nend\n");
  const gm = await table.open(browser, "/prepare");
  await press(gm, "#sample-serenity");
  await gm.locator("#difficulty:has-text('Juno')").waitFor();
  await press(gm, "#sample-shadowrun");
  const blade = gm.locator("#difficulty tr:has-text('Blade')");
  await blade.filter({ hasText: "100%" }).waitFor();
  await gm.getByLabel("A one-off").check();
  await gm.locator("#difficulty:has-text('the party left out')").waitFor();
  assert.doesNotMatch(await blade.innerText(), /100%/);
  await press(gm, "#new-shadowrun");
  await gm.locator("#difficulty:not(:has-text('Razorback')):has-text('two sides')").waitFor();
});

test("an encounter is built in forms, takes a roster, and starts under a new rule", async (t) => {
  const table = await tableFor(t).start();
  const gm = await table.open(browser, "/prepare");
  await press(gm, "#new-shadowrun");
  await gm.fill("[name=count]", "3");
  await press(gm, "#add");
  const roster = "Name;Side;Player;Bod;Qui;Firearms;Weapons\nKestrel;runners;yes;5;6;7;SMG\n";
  await gm.setInputFiles("#upload", {
    name: "crew.csv",
    mimeType: "text/csv",
    buffer: Buffer.from(roster),
  });
  await gm.locator("#difficulty:has-text('Kestrel')").waitFor();
  await gm.keyboard.press("Escape");
  const kestrel = gm.locator(".entry:has(summary:has-text('Kestrel'))");
  await kestrel.locator("summary").click();
  await kestrel.getByLabel("Body").fill("900");
  await gm.keyboard.press("Tab");
  await gm.locator("#toast.error:has-text('100')").waitFor();
  await kestrel.getByLabel("Body").fill("9");
  await gm.keyboard.press("Tab");
  await kestrel.getByLabel("Add to armor").selectOption("Armor Jacket");
  await settled(gm);

  await gm.goto(new URL("/rules?game=shadowrun", table.url).href);
  await gm.selectOption("#rule-recoil", "cumulative");
  await gm.locator(".rule:has(#rule-recoil) .yours").waitFor();
  await gm.goto(new URL("/prepare", table.url).href);
  await gm.click("#start");
  await gm.locator("#cast").waitFor();
  const { combatant, rules } = state(table).encounter;
  assert.deepEqual(
    combatant.map((who) => who.name),
    ["Ganger 1", "Ganger 2", "Ganger 3", "Kestrel"],
  );
  assert.deepEqual(
    [combatant[3].body, combatant[3].armor.ballistic, rules],
    [9, 5, { recoil: "cumulative" }],
  );
});
