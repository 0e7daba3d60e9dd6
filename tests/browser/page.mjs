// Clicks through pages that `render` writes, in headless Chromium.
//
//     cargo build && npm ci --prefix tests/browser && node tests/browser/page.mjs
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { cell, device, drag, folderWith, PHONE, root, run, runTests, says, screenshot } from './support.mjs';

// Renders a board file and opens the page. Gives the command's JSON records, and the page's size.
async function open(page, rules, board, ...options) {
  const file = folderWith().at('page.html'),
    ran = run(root, 'render', rules, board, '-o', file, '--json', ...options);
  assert.ok([0, 1].includes(ran.status), ran.error ?? ran.stderr);
  await page.goto(pathToFileURL(file).href);
  await says(page, '#status', /^Move 0/);
  return {
    records: ran.stdout
      .trim()
      .split('\n')
      .map(line => JSON.parse(line)),
    bytes: fs.statSync(file).size,
  };
}

// Follows the hints through every level. Gives each one's last status, or false if it can only be watched.
function followHints(page) {
  return page.evaluate(async () => {
    const [find, ends] = [selector => document.querySelector(selector), []];
    const press = async selector => {
      find(selector).click();
      await scheduler.postTask(() => {});
    };
    for (let level = 0; level < find('#levels').length; level++) {
      while (!find('#modes').hidden && !find('#hint').disabled && !find('#status').textContent.includes('too many')) {
        await press(find('#choices .hinted') ? '#choices .hinted' : '#hint');
      }
      ends.push(!find('#modes').hidden && find('#status').textContent);
      await press('#next');
    }
    return ends;
  });
}

function assertOptimal(ends, records, name) {
  assert.equal(ends.length, records.length);
  for (const [index, end] of ends.entries()) {
    const { cost } = records[index];
    if (end)
      assert.match(
        end,
        cost === null ? /can’t be solved|too many/ : new RegExp(`cost ${cost} · solved$`),
        `${name}, level ${index + 1}: ${end}`,
      );
  }
}

await runTests({
  async 'the page says how to play, and the solution is stepped, scrubbed and run'() {
    const page = await device();
    await open(page, 'jumpin', 'puzzles/jumpin/junior20.txt');
    await says(page, '#guide', /You win when every rabbit is on a hole.*A fox slides along its length/);
    assert.deepEqual(await page.locator('.key li').evaluateAll(all => all.map(entry => entry.lastChild.data)), [
      'rabbit',
      'mushroom',
      'fox',
      'hole',
      'raised',
    ]);
    await screenshot(page, 'page');
    await page.click('#watch');
    await page.click('#forward');
    await says(page, '#status', /^Move 1 of 8 · cost 1$/);
    await page.keyboard.press('ArrowRight');
    await says(page, '#status', /^Move 2 of 8/);
    await page.click('#moves button:nth-child(5)');
    await says(page, '#status', /^Move 5 of 8/);
    await page.locator('#scrub').fill('6');
    await says(page, '#status', /^Move 6 of 8/);
    await page.click('#run');
    await says(page, '#status', /^Move 8 of 8 · cost 8 · solved$/);
  },

  async 'a level is played by mouse and keyboard, with undo and hints'() {
    const page = await device();
    await open(page, 'jumpin', 'puzzles/jumpin/starter01.txt');
    await drag(page, [3, 2], [3, 0]);
    await says(page, '#status', /^Move 1 · cost 1$/);
    await page.keyboard.press('u');
    await says(page, '#status', /^Move 0/);
    await page.keyboard.press('h');
    await says(page, '#status', /try W↑ · 2 to go/);
    await page.keyboard.press('ArrowUp');
    await page.keyboard.press('ArrowLeft');
    await says(page, '#status', /^Move 2 · cost 2 · solved$/);
  },

  async 'a drag of several cells is one slide, and a dead end is told'() {
    const page = await device(),
      folder = folderWith({
        'jam.txt': '......\n......\nAA....\n......\n......\n......\n',
        'room.txt': '#######\n#.@$  #\n#######\n',
      });
    await open(page, 'rush-hour', folder.at('jam.txt'), '--playable', '1');
    await drag(page, [0, 2], [3, 2]);
    await says(page, '#status', /^Move 1 · cost 1$/);
    await page.keyboard.press('ArrowLeft');
    await says(page, '#status', /^Move 2 · cost 2$/);
    await open(page, 'sokoban', folder.at('room.txt'), '--playable', '1');
    await says(page, '#status', /can’t be solved from here/);
  },

  async 'a pour is made by touching one jug and then the ring on another'() {
    const [page, folder] = [await device(), folderWith({ 'jugs.txt': '3/3 0/2 0/1\ngoal:\n2/3 0/2 1/1\n' })];
    await open(page, 'jugs', folder.at('jugs.txt'));
    await drag(page, [0, 0]);
    const rings = await page.locator('.board .spot').evaluateAll(all => all.map(it => it.getAttribute('cx')));
    assert.deepEqual(rings.sort(), ['150', '250']);
    await drag(page, [2, 0]);
    await says(page, '#status', /^Move 1 · cost 1 · solved/);
  },

  async 'a passenger is dragged across'() {
    const page = await device();
    await open(page, 'river', 'puzzles/river/wolf-goat-cabbage.txt');
    await page.click('#hint');
    await says(page, '#status', /with goat/);
    const middle = async locator => {
      const { x, y, width, height } = await locator.boundingBox();
      return [x + width / 2, y + height / 2];
    };
    await page.mouse.move(...(await middle(page.locator('#board [data-id]').nth(2))));
    await page.mouse.down();
    await page.mouse.move(...(await middle(page.locator('.spot.hinted'))));
    await page.mouse.up();
    await says(page, '#moves', /with goat$/);
  },

  async 'a level is played by touch, and a reload keeps the level and the marks'() {
    const page = await device(PHONE),
      level = fs.readFileSync(path.join(root, 'puzzles/jumpin/starter01.txt'), 'utf8');
    await open(
      page,
      'jumpin',
      folderWith({ 'two.txt': `${level}\ntitle: Second\nHW  H\n M\n  H\n\nH   H\n` }).at('two.txt'),
    );
    await page.locator('#board').scrollIntoViewIfNeeded();
    await page.touchscreen.tap(...(await cell(page, 3, 0)));
    await page.touchscreen.tap(...(await cell(page, 0, 0)));
    await says(page, '#status', /solved/);
    await screenshot(page, 'page-phone');
    await page.tap('#onward');
    await says(page, '#status', /^Move 0/);
    await page.reload();
    await says(page, '#progress', '1 of 2 solved');
    assert.match(await page.textContent('option'), /^✓ /);
    assert.equal(await page.inputValue('#levels'), 'Second');
  },

  async 'the hardest packs can be played whole, in a small page'() {
    const page = await device();
    for (const rules of ['jumpin', 'rush-hour', 'klotski', 'sokoban']) {
      const { records, bytes } = await open(page, rules, `puzzles/${rules}/graded.txt`),
        ends = await followHints(page);
      assert.ok(ends.every(Boolean) && bytes < 5e6, `${rules}: ${bytes} bytes, ${ends}`);
      assertOptimal(ends, records, rules);
    }
  },

  async 'hints solve a level of every bundled puzzle at its optimum, at the width of a phone'() {
    const page = await device(PHONE),
      puzzles = fs.readdirSync(path.join(root, 'puzzles'));
    let played = 0;
    for (const rules of puzzles) {
      const file = path.join('puzzles', rules, fs.readdirSync(path.join(root, 'puzzles', rules)).at(-1));
      // With room for one position, only what compiles can be played. The others get their positions listed.
      for (const positions of ['1', '2000']) {
        const { records } = await open(page, rules, file, '--level', '1', '--playable', positions),
          ends = await followHints(page);
        assertOptimal(ends, records, rules);
        played += Boolean(ends[0]);
        if (ends[0]) break;
      }
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 340), `${rules} is too wide`);
    }
    assert.ok(played > puzzles.length * 0.75, `only ${played} puzzles could be played`);
  },

  async 'titles and descriptions stay text, and a level that can only be watched says so'() {
    const page = await device(),
      text = '</script></title></template><img src=x> & "more"';
    // With a reaction, a level is played only from a list of its positions.
    const rules = `Rules(extends: "sokoban", description: ${JSON.stringify(text)}, reactions: Pattern(["box"], ["box"]))`;
    const folder = folderWith({ 'board.txt': `title: ${text}\n#####\n#@$.#\n#####\n`, 'own.ron': rules });
    await open(page, folder.at('own.ron'), folder.at('board.txt'), '--playable', '1');
    assert.equal(await page.textContent('option'), `${text} (watch only)`);
    assert.equal(await page.textContent('#guide p'), text);
    assert.equal(await page.locator('img').count(), 0);
    await says(page, '#note', /can’t be played here/);
  },
});
