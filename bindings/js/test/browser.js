// Plays the built example in headless Chromium: `node browser.js CHROMIUM PORT [SCREENSHOT]`, in the example's folder.

import assert from "node:assert/strict";

import { chromium } from "playwright-core";
import { preview } from "vite";

const [executablePath, editorPort, screenshot] = process.argv.slice(2);
const server = await preview({ preview: { host: "127.0.0.1", port: 0 }, logLevel: "error" });
const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-background-networking"];
const browser = await chromium.launch({ executablePath, args });
try {
  const page = await browser.newPage({ viewport: { width: 960, height: 540 } });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  const sending = page.waitForEvent("websocket").then((socket) => socket.waitForEvent("framesent"));
  await page.goto(`${server.resolvedUrls.local[0]}?port=${editorPort}`);
  await sending;
  assert.equal(await page.title(), "0 hits");

  // He starts out of reach, so he steps closer until a slash lands.
  for (let tries = 0; tries < 40 && (await page.title()) === "0 hits"; tries++) {
    await page.keyboard.press("ArrowRight", { delay: 60 });
    await page.keyboard.press("x");
    await page.waitForTimeout(500);
  }
  assert.equal(await page.title(), "1 hits");
  assert.deepEqual(errors, []);
  if (screenshot) await page.screenshot({ path: screenshot });
} finally {
  await browser.close();
  await server.close();
}
