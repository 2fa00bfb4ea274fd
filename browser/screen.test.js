// The fight screen does what it shows.
import assert from "node:assert/strict";
import { renameSync } from "node:fs";
import { test } from "node:test";
import { settled } from "./table.js";
import { browser, tableFor } from "./testing.js";

const SHADOWRUN = "start shadowrun --fresh --seed 1";
const SERENITY = "start serenity --fresh --seed 3";

/** Plays some commands, then Next until `up` is up, and opens the GM's screen. */
async function setUp(t, lines, up) {
  const table = tableFor(t);
  table.play(lines.join("\n"));
  if (up) passTo(table, up);
  const gm = await (await table.start()).open(browser);
  return { table, gm };
}

const state = (table) => JSON.parse(table.play("show --json")).fight;
const person = (table, name) => state(table).combatants.find((who) => who.name === name);
const commands = (table) => JSON.parse(table.play("log --json")).log.map((entry) => entry.command);

function passTo(table, name) {
  for (let turns = 0; state(table).up !== name; turns += 1) {
    assert.ok(turns < 40);
    table.play("next");
  }
}

async function press(gm, name, within = "body") {
  await gm.locator(within).getByRole("button", { name }).first().click();
  await settled(gm);
}

async function choose(gm, selector, value) {
  await gm.selectOption(selector, value);
  await settled(gm);
}

async function target(gm, name) {
  await gm.locator(`#cast .card:has(b:text-is("${name}")) .vitals`).click();
  await settled(gm);
}

const menu = (gm, name) => press(gm, `Stat block and changes for ${name}`);
const marked = (gm) =>
  gm.locator("#cast input:checked").evaluateAll((radios) => radios.map((radio) => radio.value));

/** What a field of the attack form shows, and what it says under that. */
function shown(gm, option) {
  return gm.locator(`#field-${option}`).evaluate((field) => {
    const control = field.querySelector("input, select");
    return [
      control.selectedOptions?.[0].text ?? (control.value || control.placeholder),
      field.querySelector("small")?.textContent,
    ];
  });
}

/** Holds back the page's commands until the function that it gives is called. */
async function holdCommands(gm) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await gm.route("**/order", (route) => released.then(() => route.continue()));
  return release;
}

test("the form, the cards and the attack keep one target through an amendment", async (t) => {
  const { table, gm } = await setUp(t, [SHADOWRUN], "Blade");
  await press(gm, /^Attack/);
  await target(gm, "Hex");
  const odds = await gm.textContent("#odds");
  // The second click lands on "Leave it as it was", if the page is quick enough.
  await gm.dblclick("#amend", { delay: 100 });
  await settled(gm);
  assert.deepEqual([await gm.inputValue("#target"), await marked(gm)], ["Ganger 1", ["Ganger 1"]]);
  await target(gm, "Razorback");
  assert.deepEqual(await marked(gm), ["Ganger 1"]);
  await press(gm, "Leave it as it was");
  assert.deepEqual(
    [await gm.inputValue("#target"), await marked(gm), await gm.textContent("#odds")],
    ["Hex", ["Hex"], odds],
  );
  await press(gm, /^Attack/);
  assert.match(commands(table).at(-1), /^attack Blade Hex /);

  await choose(gm, "#target", "Razorback");
  assert.deepEqual(await marked(gm), ["Razorback"]);
  await gm.locator("h1").click();
  await gm.keyboard.press("[");
  await settled(gm);
  assert.deepEqual([await gm.inputValue("#target"), await marked(gm)], ["Ganger 3", ["Ganger 3"]]);
});

test("Enter makes an attack that is allowed, and never forces one", async (t) => {
  const { table, gm } = await setUp(t, [SHADOWRUN], "Blade");
  const before = commands(table);
  await gm.fill("[name='--distance']", "900");
  await gm.locator(".forbidden:has-text('out of range')").waitFor();
  for (const option of ["distance", "modifier"]) await gm.press(`[name='--${option}']`, "Enter");
  await gm.keyboard.press("Escape");
  await gm.keyboard.press("a");
  await settled(gm);
  assert.deepEqual(commands(table), before);

  await gm.fill("[name='--distance']", "9");
  await settled(gm);
  await gm.press("[name='--distance']", "Enter");
  await settled(gm);
  assert.match(commands(table).at(-1), /^attack Blade .*--distance 9$/);
});

test("each quick Next, Undo or Redo is a step, and a double click attacks once", async (t) => {
  const { table, gm } = await setUp(t, [SHADOWRUN]);
  const count = (verb) => commands(table).filter((command) => command.startsWith(verb)).length;
  const release = await holdCommands(gm);
  await gm.click("#next", { clickCount: 5 });
  // This is for whoever was shown, who is no longer up by then.
  await gm.click("#roll");
  release();
  await settled(gm);
  assert.deepEqual([count("next"), count("attack")], [5, 0]);
  assert.match(await gm.textContent("#toast"), /moved on/);

  // There are only five to take back.
  for (const [verb, clickCount] of [
    ["undo", 7],
    ["redo", 5],
  ]) {
    await gm.click(`#${verb}`, { clickCount });
    await settled(gm);
    assert.equal(count(verb), 5);
    assert.equal(await gm.textContent("#toast"), "");
  }
  await gm.dblclick("#roll");
  await settled(gm);
  assert.equal(count("attack"), 1);
});

test("declared actions and a called shot last a phase, and the weapon stays", async (t) => {
  const { table, gm } = await setUp(t, [SHADOWRUN], "Blade");
  await choose(gm, "[name='--rounds']", "3");
  await choose(gm, "[name='--actions']", "2");
  await gm.click("#more summary");
  await gm.getByLabel("Called shot").check();
  await gm.fill("[name='--modifier']", "9");
  await settled(gm);
  await press(gm, /^Attack/);
  assert.deepEqual(await shown(gm, "actions"), ["2", "as declared"]);
  assert.deepEqual(
    [await gm.getByLabel("Called shot").isChecked(), await gm.inputValue("[name='--modifier']")],
    [true, ""],
  );

  table.play("next");
  passTo(table, "Blade");
  await gm.reload();
  await press(gm, /^Attack/);
  assert.equal(
    commands(table).at(-1),
    'attack Blade "Ganger 1" --weapon "Ingram Smartgun" --rounds 3',
  );
  table.play("ready sword");
  await gm.reload();
  assert.equal(await gm.inputValue("[name='--weapon']"), "Sword");
});

test("each field shows the value that it will use, and only what applies is offered", async (t) => {
  const { gm } = await setUp(t, [SHADOWRUN, "set light dim", "dice Razorback"], "Blade");
  await target(gm, "Hex");
  assert.deepEqual(await shown(gm, "distance"), ["18", "medium range"]);
  assert.deepEqual(await shown(gm, "cover"), ["partial", "on their card"]);
  assert.deepEqual(await shown(gm, "light"), ["partial light", "the scene"]);
  // Firearms 6 and two extra rounds. Base 4, medium range +1, partial cover +4, partial light +2.
  assert.match(await gm.textContent("#odds"), /8 dice against 11/);
  await choose(gm, "[name='--cover']", "none");
  assert.deepEqual(await shown(gm, "cover"), ["none", "in place of partial"]);
  await target(gm, "Razorback");
  assert.deepEqual(await shown(gm, "defense"), ["ask them", "odds assume dodge"]);
  await choose(gm, "[name='--rounds']", "3");
  await choose(gm, "[name='--weapon']", "Sword");
  assert.equal(await gm.locator("[name='--rounds']").count(), 0);
  assert.match(await gm.textContent(".forbidden"), /move closer/);
});

for (const [start, player, lines] of [
  [
    SHADOWRUN,
    "Blade",
    [
      "set light partial_light",
      "set Blade skills.armed_combat 2",
      "attack Blade g1 --through armor_glass:thin",
      "attack Blade Hex --defense-dice 30 -f",
      "undo",
    ],
  ],
  [
    SERENITY,
    "Juno",
    [
      "set Calloway cover near_total",
      "set Juno plot_points 2",
      "set air thin_smoke",
      "attack Juno Calloway --aim-at left_leg -m 9",
      "attack Juno Calloway -f",
    ],
  ],
]) {
  test(`no flag, backtick or key's name shows after ${start}`, async (t) => {
    const { table, gm } = await setUp(t, [start], player);
    table.play(lines.join("\n"));
    await gm.reload();
    for (const open of [() => menu(gm, player), () => press(gm, "Scene and arrivals")]) {
      await open();
      const words = await gm.evaluate(() => {
        const hints = ["title", "placeholder", "aria-label", "label"].flatMap((name) => {
          return [...document.querySelectorAll(`[${name}]`)].map((element) =>
            element.getAttribute(name),
          );
        });
        return [document.body.textContent, ...hints].join("\n");
      });
      assert.deepEqual(words.match(/.{0,20}(--\w|`|\w_\w|usual|skills\.|:thin).{0,20}/g), null);
      await gm.keyboard.press("Escape");
    }
  });
}

test("a decided fight has no form or forecast, and an ended one offers aid", async (t) => {
  const { table, gm } = await setUp(
    t,
    ["start example --fresh --seed 1", "set Blade physical 3"],
    "Blade",
  );
  table.play("attack Ganger -r 3\nremove Ganger");
  await gm.reload();
  assert.equal(await gm.locator("#attack, #forecast, #cast input:enabled").count(), 0);
  await press(gm, "End the fight", "#action");
  assert.equal(await gm.locator("#attack, #forecast").count(), 0);
  await press(gm, "Reload Ingram Smartgun");
  const [{ value, size }] = person(table, "Blade").ammo;
  assert.equal(value, size);
  await press(gm, "Give first aid");
  assert.match(await gm.textContent("#log li"), /Blade gives first aid/);
});

test("the dying are settled before any rest, and a one-off does not claim to carry", async (t) => {
  const { table, gm } = await setUp(t, [SERENITY, "set Doc life 0", "end"]);
  assert.match(await gm.textContent("#action"), /one-off.*Doc Imre may yet die/);
  assert.doesNotMatch(await gm.textContent("#action"), /carry|Rest an hour/);
  await press(gm, "Settle their fate");
  assert.deepEqual(state(table).dying, []);
  await press(gm, "Rest an hour");
  assert.equal(commands(table).at(-1), "rest 1 hour");
});

test("a party member who is absent can be brought in, and keeps a raised Karma pool", async (t) => {
  const { table, gm } = await setUp(t, [
    "start serenity --seed 1",
    "end",
    "start shadowrun --seed 1",
    "end",
    "start example --seed 1",
  ]);
  await press(gm, "Scene and arrivals");
  assert.deepEqual(await gm.getByLabel("From the party").locator("option").allTextContents(), [
    "Moth",
    "Tally",
    "Anvil",
  ]);
  await press(gm, "Bring in");
  await gm.keyboard.press("Escape");
  await menu(gm, "Moth");
  await gm.getByLabel("Figure").selectOption("Karma pool");
  await gm.getByLabel("Value").fill("4");
  await press(gm, /^Set$/);
  table.play("end");
  await gm.locator("#action:has-text('carry into the next fight')").waitFor();
  assert.match(table.play("party"), /Karma 4/);
});

test("a hit on one limb paints that limb alone", async (t) => {
  const { table, gm } = await setUp(t, ["start practice --fresh --seed 1"]);
  const painted = () => gm.locator(".card:has-text('Settler') .wounded").allTextContents();
  for (const limb of ["left_leg", "weapon_arm"]) {
    table.play(`attack Juno Settler -w pistol --aim-at ${limb} --distance 1 -m 20 -f`);
    await gm
      .locator(`.effect:has-text("${limb.replace("_", " ")}")`)
      .first()
      .waitFor();
  }
  assert.deepEqual(await painted(), ["weapon arm: armor 0, wounded", "left leg: armor 0, wounded"]);
});

test("a card's menu renames and removes, and an arrival can be named", async (t) => {
  const { table, gm } = await setUp(t, [SHADOWRUN]);
  await menu(gm, "Hex");
  assert.equal(await gm.getByLabel("Cover").last().inputValue(), "partial");
  await gm.locator("#sheet").getByLabel("Name").fill("Jinx");
  await press(gm, "Rename");
  assert.match(await gm.textContent("#sheet h2"), /^Jinx/);
  await press(gm, "Remove");
  assert.deepEqual(
    [await gm.isVisible("#dialog"), await gm.textContent("#toast"), person(table, "Jinx")],
    [false, "", undefined],
  );

  await press(gm, "Scene and arrivals");
  await gm.getByLabel("Template").selectOption("Guard");
  await gm.locator("#sheet").getByLabel("Name", { exact: true }).fill("Officer Rook");
  await press(gm, /^Add$/);
  assert.equal(person(table, "Officer Rook").side, "gang");
  await press(gm, "Bring back");
  assert.ok(person(table, "Jinx"));
});

test("a barrier can be attacked, with its wear shown first", async (t) => {
  const { table, gm } = await setUp(t, [SHADOWRUN], "Blade");
  await choose(gm, "#target", "Wall");
  assert.deepEqual(await marked(gm), []);
  // Power 5 is above half of 8.
  assert.match(await gm.textContent("#odds"), /Wall: Barrier Rating 7/);
  await press(gm, /^Attack/);
  assert.deepEqual(state(table).scene, ["Wall: Barrier Rating 7"]);
});

test("someone behind a barrier can duck, and then a shot goes through it", async (t) => {
  const { gm } = await setUp(t, [SHADOWRUN, "set Blade cover Wall"], "Blade");
  await press(gm, "Duck");
  assert.match(await gm.textContent(".card.up"), /behind Wall.*ducked/);
  await choose(gm, "#attack [name=attacker]", "Razorback");
  await target(gm, "Blade");
  assert.deepEqual(await shown(gm, "through"), ["Wall", "they ducked"]);
});

test("someone dodges out of turn, and an attack is amended while its dice are asked", async (t) => {
  const { table, gm } = await setUp(t, [SERENITY, "dice Juno", "ask Juno none"], "Juno");
  await menu(gm, "Calloway");
  await press(gm, "Dodge", "#sheet");
  assert.ok(person(table, "Calloway").effects.includes("dodge up"));
  await gm.keyboard.press("Escape");
  await target(gm, "Calloway");
  assert.deepEqual(await shown(gm, "defense"), ["dodge", "already up"]);
  await press(gm, /^Attack/);
  // Guns d10, less two steps for the dodge.
  assert.match(await gm.textContent(".question"), /d10\+d6/);
  await press(gm, "Amend this attack");
  await gm.fill("[name='--modifier']", "1");
  await settled(gm);
  assert.equal(await gm.textContent("#odds .terms b"), "d10+d8");
  await press(gm, "Amend it");
  assert.match(await gm.textContent(".question"), /d10\+d8/);
});

test("a fight stops showing while its file is gone", async (t) => {
  const { table, gm } = await setUp(t, [SHADOWRUN]);
  const file = table.env.FIREFIGHT_CAMPAIGN;
  renameSync(file, `${file}.moved`);
  await gm.locator("main > .notice").waitFor();
  assert.equal(await gm.locator("#cast").count(), 0);
  renameSync(`${file}.moved`, file);
  await gm.locator("#attack").waitFor();
});

test("the cards and the form are whole at every width", async (t) => {
  const { table, gm } = await setUp(t, [SHADOWRUN]);
  for (const start of [SHADOWRUN, SERENITY]) {
    table.play(start);
    await gm.reload();
    for (const width of [360, 639, 640, 768, 920, 1099, 1100, 1400]) {
      await gm.setViewportSize({ width, height: 800 });
      const faults = await gm.evaluate(() => {
        const narrow = (selector, least) =>
          [...document.querySelectorAll(selector)].filter((part) => part.offsetWidth < least);
        const spilling = [...document.querySelectorAll("html, .card, #action")].filter(
          (part) => part.scrollWidth > part.clientWidth + 1,
        );
        return [...narrow(".card", 160), ...narrow("#action, #log", 300), ...spilling].map(
          (part) => part.cloneNode().outerHTML,
        );
      });
      assert.deepEqual(faults, [], `${start} at ${width}`);
    }
  }
});

test("every style is valid, and colours need nothing that an older phone lacks", async (t) => {
  const { table, gm } = await setUp(t, [SHADOWRUN, "set Blade physical 2"]);
  const css = (await (await gm.request.get(`${table.url}app.css`)).text()).replaceAll(
    /\/\*.*?\*\//gs,
    "",
  );
  assert.doesNotMatch(css, /light-dark\(|color-mix\(|\(width [<>]/);
  const declarations = [...css.matchAll(/\{([^{}]*)\}/g)].flatMap((block) =>
    block[1].split(";").filter((line) => line.trim()),
  );
  assert.deepEqual(
    await gm.evaluate((all) => all.filter((line) => !CSS.supports(`(${line})`)), declarations),
    [],
  );

  const box = () =>
    gm
      .locator(".boxes .on")
      .first()
      .evaluate((filled) => getComputedStyle(filled).backgroundColor);
  const light = "rgb(184, 35, 35)";
  const dark = "rgb(255, 133, 133)";
  assert.equal(await box(), light);
  await gm.emulateMedia({ colorScheme: "dark" });
  assert.equal(await box(), dark);
  await gm.click("#theme");
  assert.equal(await box(), light);
  await gm.click("#theme");
  await gm.emulateMedia({ colorScheme: "light" });
  assert.equal(await box(), dark);
  await gm.emulateMedia({ media: "print" });
  assert.equal(await box(), light);
});

test("a Redo that is keyed before its Undo has come back is not lost", async (t) => {
  const { table, gm } = await setUp(t, [SHADOWRUN, "next"]);
  const release = await holdCommands(gm);
  await gm.keyboard.press("u");
  await gm.keyboard.press("r");
  release();
  await settled(gm);
  assert.deepEqual(commands(table).slice(-2), ["undo", "redo"]);
});

test("Enter saves a rule once, and saves nothing if nothing was typed", async (t) => {
  const { table, gm } = await setUp(t, [SHADOWRUN]);
  await gm.goto(new URL("/rules", table.url).href);
  await gm.locator("[id='rule-test.base']").fill("6");
  for (let presses = 0; presses < 2; presses += 1) {
    await gm.keyboard.press("Enter");
    await settled(gm);
  }
  assert.deepEqual(commands(table).slice(1), ["house shadowrun test.base 6 --now"]);
});

test("an open menu never passes to whoever takes its person's place", async (t) => {
  const { table, gm } = await setUp(t, [SHADOWRUN, "add guard --name Rook"]);
  await menu(gm, "Rook");
  table.play("undo\nadd guard --name Pawn");
  await gm.locator("#cast b:text-is('Pawn')").waitFor();
  await settled(gm);
  assert.match(await gm.textContent("#sheet"), /no longer in this fight/);
});

test("a player's page follows their new name", async (t) => {
  const { table } = await setUp(t, [SHADOWRUN]);
  const links = await (await fetch(`${table.url}players`)).text();
  const pages = [...new Set(links.match(/\/p\/\w+/g))].map((path) => table.open(browser, path));
  const screens = await Promise.all(pages);
  const titles = await Promise.all(screens.map((screen) => screen.title()));
  const blade = screens[titles.indexOf("Blade · Firefight")];
  table.play("set Blade name Razor");
  await blade.locator("#whose:text-is('Razor')").waitFor();
  assert.equal(await blade.title(), "Razor · Firefight");
});

test("a lopsided forecast keeps each risk on one line", async (t) => {
  const { gm } = await setUp(t, ["start example --fresh --seed 1"]);
  await gm.locator("#forecast:not(.stale)").waitFor();
  const cells = await gm.locator("#forecast td").allTextContents();
  assert.ok(cells.length > 0);
  for (const cell of cells) assert.match(cell, /^[<>]?[\d.]+%$/);
});

test("a refused rule is sent once, and its field goes back to what is saved", async (t) => {
  const { table, gm } = await setUp(t, [SHADOWRUN]);
  await gm.goto(new URL("/rules", table.url).href);
  let posts = 0;
  gm.on("request", (request) => (posts += Number(request.method() === "POST")));
  const field = gm.locator("[id='rule-test.base']");
  await field.fill("abc");
  await gm.keyboard.press("Enter");
  await settled(gm);
  assert.match(await gm.textContent("#toast"), /“abc” is not a whole number/);
  assert.deepEqual([await field.inputValue(), posts], ["4", 1]);
});

test("typing goes on while the second of two namesakes is renamed", async (t) => {
  const gm = await (await tableFor(t).start()).open(browser, "/prepare");
  const entry = "[[combatant]]\nname = 'Acolyte'\ntemplate = 'Ganger'\n";
  const buffer = Buffer.from(`system = 'shadowrun'\n${entry}count = 2\n${entry}`);
  await gm.setInputFiles("#upload", { name: "temple.toml", mimeType: "text/plain", buffer });
  const second = gm.locator(".entry").nth(1);
  await second.locator("summary").click();
  await second.getByLabel("Name").fill("Zealot");
  await second.getByLabel("Notes").click();
  await second.locator("summary:has-text('Zealot')").waitFor();
  await gm.keyboard.type("keeps the key");
  await gm.keyboard.press("Tab");
  await settled(gm);
  await gm.reload();
  assert.equal(await second.getByLabel("Notes").inputValue(), "keeps the key");
});
