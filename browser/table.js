// A real server on a scratch campaign, and a real headless Chromium to look at it.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

export function launch() {
  const places = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) =>
      ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)),
    );
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? places.find(existsSync),
    args: ["--disable-gpu", "--disable-quic"],
  });
}

export class Table {
  /** @param {string} [profile] The build to run. */
  constructor(profile = "debug") {
    this.binary = process.env.FIREFIGHT ?? join(ROOT, "target", profile, "firefight");
    this.folder = mkdtempSync(join(ROOT, "target", "table-"));
    this.env = { ...process.env, FIREFIGHT_CAMPAIGN: join(this.folder, "campaign.db") };
    this.url = "";
    /** @type {string[]} Errors in any page's script, and all that its security policy blocked. */
    this.errors = [];
  }

  /**
   * Starts the server, on the same port as before if it has run.
   * @param {string[]} flags
   */
  async start(...flags) {
    const port = this.url ? new URL(this.url).port : "0";
    this.server = spawn(this.binary, ["serve", "--no-open", "--port", port, ...flags], {
      env: this.env,
    });
    this.url =
      String(await once(this.server.stdout, "data"))
        .trim()
        .split(" ")
        .at(-1) ?? "";
    return this;
  }

  async stop() {
    if (this.server?.kill("SIGKILL")) await once(this.server, "exit");
  }

  async close() {
    await this.stop();
    rmSync(this.folder, { recursive: true });
  }

  /**
   * Runs `play` in another process.
   * @param {string} lines
   */
  play(lines) {
    return execFileSync(this.binary, ["play"], {
      env: this.env,
      input: lines,
      encoding: "utf8",
      maxBuffer: 1 << 28,
    });
  }

  /**
   * Opens a page in a browser profile of its own.
   * @param {import("playwright-core").Browser} browser
   * @param {string} [address]
   * @param {import("playwright-core").BrowserContextOptions} [options]
   */
  async open(browser, address = this.url, options = {}) {
    const page = await (
      await browser.newContext({ viewport: { width: 1366, height: 768 }, ...options })
    ).newPage();
    page.setDefaultTimeout(20000);
    page.on("pageerror", (error) => this.errors.push(error.message));
    page.on(
      "console",
      (message) =>
        message.text().includes("Content Security Policy") && this.errors.push(message.text()),
    );
    await page.goto(new URL(address, this.url).href);
    return page;
  }
}

/**
 * Waits until the page has sent everything and redrawn.
 * @param {Page} page
 */
export function settled(page) {
  return page.locator("body:not([aria-busy=true])").waitFor();
}

/**
 * @param {Page} page
 * @param {string} line
 */
export async function type(page, line) {
  await page.fill("#line", line);
  await page.press("#line", "Enter");
  await settled(page);
}
