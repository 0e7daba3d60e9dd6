// Clicks through pages that `render` writes, in headless Chromium.
//
//     cargo build && npm ci --prefix tests/browser && node tests/browser/page.mjs
//
// PUZZLE_ENGINE names another binary, CHROMIUM another browser, and SCREENSHOTS a folder for pictures.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

const root = fileURLToPath(new URL('../..', import.meta.url));
const binary = process.env.PUZZLE_ENGINE ?? path.join(process.env.CARGO_TARGET_DIR ?? path.join(root, 'target'), 'debug/puzzle-engine');
const onPath = name => process.env.PATH.split(path.delimiter).map(folder => path.join(folder, name)).find(fs.existsSync);
const executablePath = process.env.CHROMIUM ?? ['chromium', 'chromium-browser', 'google-chrome'].map(onPath).find(Boolean);
const browser = await chromium.launch({ executablePath, args: ['--disable-background-networking'] });
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'puzzle-engine-'));
const problems = [];

async function device(options) {
  const page = await browser.newPage(options);
  page.on('console', message => message.type() === 'error' && problems.push(message.text()));
  page.on('pageerror', error => problems.push(error.message));
  page.on('request', request => request.isNavigationRequest() || problems.push(`request for ${request.url()}`));
  return page;
}
const desktop = await device({ viewport: { width: 1000, height: 700 } });
const phone = await device({ viewport: { width: 340, height: 700 }, hasTouch: true, isMobile: true, reducedMotion: 'reduce' });

// Renders a board file, opens the page, and gives the command's JSON records.
async function open(page, rules, board, ...options) {
  const file = path.join(scratch, 'page.html');
  const ran = spawnSync(binary, ['render', rules, board, '-o', file, '--json', ...options], { cwd: root, encoding: 'utf8' });
  assert.ok([0, 1].includes(ran.status), ran.error ?? ran.stderr);
  await page.goto(pathToFileURL(file).href);
  return ran.stdout.trim().split('\n').map(line => JSON.parse(line));
}

async function says(page, pattern) {
  assert.match(await page.textContent('#status'), pattern);
}

async function screenshot(page, name) {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: path.join(process.env.SCREENSHOTS, `${name}.png`) });
}

// Where the middle of a cell is on the screen.
function cell(page, column, row) {
  return page.evaluate(([x, y]) => {
    const at = new DOMPoint(x, y).matrixTransform(document.querySelector('#board svg').getScreenCTM());
    return [at.x, at.y];
  }, [100 * column + 50, 100 * row + 50]);
}

const tests = {
  async 'the solution is stepped, scrubbed and played'() {
    await open(desktop, 'jumpin', 'puzzles/jumpin/junior20.txt');
    await desktop.click('#forward');
    await says(desktop, /^Move 1 of 8 · cost 1$/);
    await desktop.keyboard.press('ArrowRight');
    await says(desktop, /^Move 2 of 8/);
    await desktop.click('#moves button:nth-child(5)');
    await says(desktop, /^Move 5 of 8/);
    await screenshot(desktop, 'desktop');
    await desktop.locator('#scrub').fill('6');
    await says(desktop, /^Move 6 of 8/);
    await desktop.click('#run');
    await desktop.waitForSelector('#status.solved');
    await says(desktop, /^Move 8 of 8 · cost 8 · solved$/);
  },

  async 'a level is played by mouse and keyboard, with undo and hints'() {
    await open(desktop, 'jumpin', 'puzzles/jumpin/starter01.txt');
    await desktop.click('#try');
    await desktop.mouse.move(...await cell(desktop, 3, 2));
    await desktop.mouse.down();
    await desktop.mouse.move(...await cell(desktop, 3, 0));
    await desktop.mouse.up();
    await says(desktop, /^Move 1 · cost 1$/);
    await desktop.keyboard.press('u');
    await says(desktop, /^Move 0/);
    await desktop.keyboard.press('h');
    await says(desktop, /try W↑ · 2 to go/);
    await desktop.keyboard.press('ArrowUp');
    await desktop.keyboard.press('ArrowLeft');
    await says(desktop, /^Move 2 · cost 2 · solved$/);
  },

  async 'a level is played by touch'() {
    await open(phone, 'jumpin', 'puzzles/jumpin/starter01.txt');
    await phone.tap('#try');
    await phone.touchscreen.tap(...await cell(phone, 3, 0));
    await phone.touchscreen.tap(...await cell(phone, 0, 0));
    await says(phone, /solved/);
  },

  async 'hints solve every bundled level at its optimum, at the width of a phone'() {
    let played = 0;
    for (const rules of fs.readdirSync(path.join(root, 'puzzles'))) {
      const file = fs.readdirSync(path.join(root, 'puzzles', rules)).at(-1);
      const records = await open(phone, rules, path.join('puzzles', rules, file));
      const ends = await phone.evaluate(() => [...document.querySelectorAll('option')].map(() => {
        const press = selector => document.querySelector(selector).click();
        const isPlayable = !document.querySelector('#modes').hidden;
        if (isPlayable) press('#try');
        while (isPlayable && !document.querySelector('#hint').disabled) ['#hint', '#choices .hinted'].forEach(press);
        const end = isPlayable && document.querySelector('#status').textContent;
        press('#next');
        return end;
      }));
      assert.equal(ends.length, records.length);
      for (const [index, end] of ends.entries()) {
        const { cost } = records[index];
        if (end) assert.match(end, cost === null ? /can’t be solved/ : new RegExp(`cost ${cost} · solved$`), rules);
        played += Boolean(end);
      }
      assert.ok(await phone.evaluate(() => document.documentElement.scrollWidth <= 340), `${rules} is too wide`);
      await phone.evaluate(() => ['#restart', '#hint'].forEach(selector => document.querySelector(selector).click()));
      await screenshot(phone, rules);
    }
    assert.ok(played > 30, `only ${played} levels could be played`);
  },

  async 'a title stays text, and a large level can only be watched'() {
    const title = '</script></title></template><img src=x> & "more"';
    fs.writeFileSync(path.join(scratch, 'board.txt'), `title: ${title}\n#####\n#@$.#\n#####\n`);
    await open(desktop, 'sokoban', path.join(scratch, 'board.txt'), '--playable', '1');
    assert.equal(await desktop.textContent('option'), title);
    assert.equal(await desktop.locator('img').count(), 0);
    assert.ok(await desktop.isHidden('#try'));
  },
};

try {
  for (const [name, test] of Object.entries(tests)) {
    await test();
    assert.deepEqual(problems, []);
    console.log(`ok: ${name}`);
  }
} finally {
  await browser.close();
  fs.rmSync(scratch, { recursive: true });
}
