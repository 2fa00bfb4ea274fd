// One browser for a file of tests, and a table for each test.
import assert from "node:assert/strict";
import { after } from "node:test";
import { Table, launch } from "./table.js";

export const browser = await launch();
after(() => browser.close());

/**
 * A table that is closed when the test ends. The test fails if any page had an error.
 * @param {import("node:test").TestContext} test
 */
export function tableFor(test) {
  const table = new Table();
  test.after(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    await table.close();
    assert.deepEqual(table.errors, []);
  });
  return table;
}
