// Uses the workbench in headless Chromium: the one that the command serves and, given its folder, the static site.
//
//     cargo build && npm ci --prefix tests/browser && node tests/browser/workbench.mjs [SITE]
import assert from 'node:assert/strict';
import fs from 'node:fs';
import {
  cell,
  DESKTOP,
  device,
  drag,
  folderWith,
  host,
  PHONE,
  run,
  runTests,
  says,
  screenshot,
  serve,
  until,
} from './support.mjs';

const [RULES, BOARD] = ['#rules-source textarea', '#level-source textarea'];
const MAZE = '// Mine.\nRules(\n    extends: "sokoban", // a note\n    name: "Cellar",\n)\n';
const PACK =
  '; My levels.\nrules: cellar.ron\n\ntitle: One\nexpect: 2\n######\n#@$ .#\n######\n\n; The second.\ntitle: Two\n#######\n#@ $ .#\n#######\n';

const holds = (page, selector, wanted) => until(() => page.inputValue(selector), wanted);
const lists = (page, part, wanted) => until(() => page.locator(`#level-list ${part}`).allTextContents(), wanted);
const brush = (page, name) => page.getByRole('radio', { name, exact: true }).first().click();
const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

/** Puts the caret after some text of the rules. */
function caretAfter(page, text) {
  return page.locator(RULES).evaluate((area, text) => {
    area.focus();
    area.selectionStart = area.selectionEnd = area.value.indexOf(text) + text.length;
  }, text);
}

async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, name)]);
  return fs.readFileSync(await download.path(), 'latin1');
}

/** The workbench on a rule file and its pack. */
async function cellar(options = DESKTOP, files = {}) {
  const [folder, page] = [folderWith({ 'cellar.ron': MAZE, 'cellar.txt': PACK, ...files }), await device(options)];
  const server = await serve(folder.path, 'cellar.ron', 'cellar.txt');
  await page.goto(server.address);
  await says(page, '#optimum', '2');
  return { folder, page, server };
}

/** From the gallery to a saved variant with a pack of its own. */
async function makeVariant(page, address, name) {
  await page.goto(address);
  await page.waitForSelector('#bundled svg');
  await screenshot(page, `${name}-gallery`);
  await page.fill('#filter', 'sokoban');
  await press(page, 'Make a variant of Sokoban');
  await page.getByLabel('Name').fill('tug');
  await page.getByLabel('Start with a copy of its levels').uncheck();
  await screenshot(page, `${name}-variant`);
  await press(page, 'Start');
  await says(page, '#level-problems', /"player", but this one has none/);
  for (const [name, column] of [
    ['player', 1],
    ['box', 3],
    ['goal', 2],
  ]) {
    await brush(page, name);
    await drag(page, [column, 1]);
  }
  await holds(page, BOARD, /^title: Level 1\n#######\n#@\.\$ {2}#\n/);
  await says(page, '#optimum', '6');

  await caretAfter(page, 'notation: "{LETTER}"),');
  await page.keyboard.type('\nPul');
  await says(page, '#rules-source [role=option]', /^PullA piece takes a step and pulls/);
  await says(page, '#rules-problems', /Line \d+/);
  await screenshot(page, `${name}-completion`);
  for (const keys of ['\n', 'pi\n', '"pl\n', ', pu\n', '"b\n']) await page.keyboard.type(keys);
  await holds(page, RULES, /\n {8}Pull\(piece: "player", pulls: "box"\)\n/);
  await says(page, '#help', /the pieces that can be pulled/);
  await says(page, '#optimum', '2');
  await lists(page, '.badge', ['6 → 2']);
  await says(page, '#guide', /pulls a box along/);

  await page.click('#generate');
  for (const [label, text] of [
    ['How many', '2'],
    ['Optimum', '4-9'],
    ['Size', '6x5'],
    ['Pieces', 'box=1'],
  ])
    await page.locator('dialog').getByLabel(label).fill(text);
  await screenshot(page, `${name}-generate`);
  await press(page, 'Generate');
  await lists(page, '.title', ['Level 1', 'Level 2', 'Level 3']);
  await says(page, '#solutions', /^\d+$/);
  await screenshot(page, `${name}-bench`);
  await page.keyboard.press('Control+s');
  await says(page, '#save-state', /^Saved/);
}

const served = {
  async 'a variant and a pack are made from the gallery, and the command line agrees'() {
    const [folder, page] = [folderWith(), await device()];
    await makeVariant(page, (await serve(folder.path)).address, 'served');
    await until(folder.names, ['tug.ron', 'tug.txt']);
    const tested = run(folder.path, 'test', 'tug.txt', '--json')
      .stdout.trim()
      .split('\n')
      .map(line => JSON.parse(line).status);
    assert.deepEqual(tested, ['skipped', 'passed', 'passed']);
    await page.click('#files');
    await screenshot(page, 'files');
    assert.match(await downloaded(page, 'PNG picture'), /^.PNG/);
    assert.match(await downloaded(page, 'Booklet with answers'), /^%PDF/);
    assert.equal((await downloaded(page, 'Page to play')).match(/data-playable="true"/g).length, 3);
  },

  async 'a board is painted, typed, resized and undone, and saving keeps the rest of the file'() {
    const { folder, page } = await cellar(DESKTOP, { 'cellar.txt': PACK.replaceAll('\n', '\r\n') });
    await press(page, 'Width: more');
    await holds(page, BOARD, /#@\$ \. #/);
    await brush(page, 'move');
    await drag(page, [1, 1], [3, 1]);
    await says(page, '#optimum', 'none');
    await says(page, '#reason', /^No solution: /);
    await says(page, '#repairs', /gives a solution: .+ \(\d+\)/);
    await screenshot(page, 'unsolvable');
    await page.keyboard.press('Control+z');
    await says(page, '#optimum', '2');
    await page.fill(BOARD, 'title: One\nexpect: 2\n########\n#@ $ . #\n########');
    await says(page, '#optimum', '3');
    // 5 of 14, rounded down as `analyze` does.
    await says(page, '#dead-ends', '35%');
    await press(page, 'Update it');
    await holds(page, BOARD, /expect: 3/);
    await page.click('#save');
    const saved = PACK.replace('2\n######\n#@$ .#\n######', '3\n########\n#@ $ . #\n########');
    await until(() => folder.read('cellar.txt'), saved.replaceAll('\n', '\r\n'));
    assert.equal(folder.read('cellar.ron'), MAZE);
  },

  async 'levels are copied, renamed, moved and deleted, and titles stay text'() {
    const { page } = await cellar(),
      title = '<img src=x onerror=alert(1)> & co';
    await page.click('#copy-level');
    await lists(page, '.title', ['One', 'One copy', 'Two']);
    await page.click('#rename-level');
    await page.getByLabel('Title').fill(title);
    await page.keyboard.press('Enter');
    await says(page, '#level-name', title);
    await page.click('#level-down');
    await lists(page, '.title', ['One', 'Two', title]);
    await lists(page, '.badge', ['2', '3', '2']);
    assert.equal(await page.locator('img').count(), 0);
    await page.click('#delete-level');
    await lists(page, '.title', ['One', 'Two']);
    await page.click('#undo');
    await lists(page, '.title', ['One', 'Two', title]);
  },

  async 'long pieces, edges, hexagons, numbers and places are painted'() {
    const [page, { address }] = [await device({ ...DESKTOP, colorScheme: 'dark' }), await serve(folderWith().path)];
    async function emptyLevel(rules) {
      await page.goto(`${address}#rules=bundled:${rules}`);
      await says(page, '#rules-file', rules);
      await says(page, '#optimum', /^\d+$/);
      await screenshot(page, rules);
      await page.click('#add-level');
      await says(page, '#level-name', /^Level /);
    }
    await emptyLevel('rush-hour');
    await brush(page, 'red car');
    await drag(page, [0, 2]);
    await brush(page, 'vehicle');
    await drag(page, [3, 0], [3, 2]);
    await holds(page, BOARD, /\n\.\.\.B\.\.\n\.\.\.B\.\.\nAA\.B\.\.\n/);
    await says(page, '#optimum', '2');
    await emptyLevel('cow-snatchers');
    await brush(page, 'fence');
    await drag(page, [0.5, 0], [0.5, 1]);
    await holds(page, BOARD, /\n F \| \| \n-\+-\+-\+-\n F \| \| \n/);
    await emptyLevel('triangle-solitaire');
    await drag(page, [0, 3.54], [1, 3.54]);
    await holds(page, BOARD, /\no o \. \. \.$/);
    await says(page, '#optimum', '1');
    await emptyLevel('tiles');
    await page.fill('#symbol', '12');
    await drag(page, [0, 0]);
    await holds(page, BOARD, /\n12 {2}0/);
    await page.click('#layer-goal');
    await holds(page, BOARD, /goal:\n12/);
    await emptyLevel('castle');
    await brush(page, 'visitor');
    await drag(page, [0.5, 0.5]);
    await brush(page, 'goal room');
    await drag(page, [4, 0.5]);
    await holds(page, BOARD, /start: place1\ngoal: place2\n/);
    await says(page, '#optimum', '1');
  },

  async 'a click in the coloured rules lands on that word, and the headers follow a change of rules'() {
    const [page, { address }] = [await device(), await serve(folderWith().path)];
    await page.goto(`${address}#rules=bundled:sokoban`);
    await says(page, '#optimum', '10');
    const word = page.locator('#rules-source pre .word', { hasText: /^Push$/ });
    await word.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await word.boundingBox();
    await page.mouse.click(x + width - 1, y + height / 2);
    await page.keyboard.press('ArrowRight');
    await page.keyboard.insertText('cost: 2, ');
    await holds(page, RULES, / Push\(cost: 2, piece/);
    await press(page, 'Update 9 headers');
    await until(() => page.isHidden('#update-all'), true);
    await holds(page, BOARD, /expect: 11\n/);
  },

  async 'a level is painted and played by keyboard alone'() {
    const { page } = await cellar();
    for (let tabs = 0; !(await page.locator('#canvas .board:focus').count()); tabs++) {
      assert.ok(tabs < 30, 'Tab reaches the board');
      await page.keyboard.press('Tab');
    }
    for (const key of ['ArrowDown', 'ArrowRight', 'ArrowRight', 'Delete', 'ArrowRight', '$'])
      await page.keyboard.press(key);
    await holds(page, BOARD, /#@ \$\.#/);
    await screenshot(page, 'keyboard');
    await page.keyboard.press('Control+Enter');
    await says(page, '#status', /^Move 0/);
    for (const key of ['ArrowRight', 'ArrowLeft', 'u', 'h']) await page.keyboard.press(key);
    await says(page, '#status', 'Move 1 · cost 1 · try R · 1 to go');
    await screenshot(page, 'play');
    await page.keyboard.press('ArrowRight');
    await says(page, '#status', /cost 2 · solved/);
    await lists(page, '.title', ['✓ One', 'Two']);
  },

  async 'a level is played by touch at the width of a phone, and its solution is watched'() {
    const { page } = await cellar(PHONE);
    await screenshot(page, 'phone-paint');
    assert.ok(await page.locator('#board-pane').evaluate(pane => pane.scrollWidth === pane.clientWidth));
    await press(page, 'Watch');
    await page.tap('#run');
    await says(page, '#status', 'Move 2 of 2 · cost 2 · solved');
    await page.tap('#try');
    for (const column of [2, 3]) {
      await says(page, '#status', new RegExp(`^Move ${column - 2} ·`));
      await page.touchscreen.tap(...(await cell(page, column, 1)));
    }
    await says(page, '#status', /^Move 2 · cost 2 · solved/);
    await screenshot(page, 'phone-play');
    for (const pane of ['rules', 'levels', 'board']) {
      await page.tap(`#panes [data-pane=${pane}]`);
      await screenshot(page, `phone-${pane}`);
      assert.ok(
        await page
          .locator(`#${pane}-pane`)
          .evaluate(pane => pane.scrollWidth <= 340 && document.documentElement.scrollWidth <= 340),
        pane,
      );
    }
  },

  async 'a long search shows its progress, and the next edit cancels it'() {
    const reversed = [20, 15, 10, 5, 0].map(last => [4, 3, 2, 1, 0].map(at => last + at).join(' ')).join('\n');
    const [page, { address }] = [
      await device(),
      await serve(folderWith({ 'large.txt': reversed }).path, 'tiles', 'large.txt'),
    ];
    await page.goto(address);
    await says(page, '#searching', /positions so far, and no solution costs less than \d+/);
    await screenshot(page, 'searching');
    const cancelled = page.waitForEvent('requestfailed', request => request.postData()?.includes('"answer"'));
    await page.fill(BOARD, '1 2\n0 3');
    await cancelled;
    await says(page, '#optimum', '1');
  },

  async 'a file that changes on disk is reloaded, or the user chooses'() {
    const { folder, page } = await cellar();
    const dearer = MAZE.replace('name:', 'moves: Push(name: "Push", piece: "player", pushes: "box", cost: 5), name:');
    folder.write('cellar.ron', dearer);
    await lists(page, '.badge', ['2 → 10', '3 → 11']);
    for (const [choice, kept] of [
      ['Keep my edits', /Mine again/],
      ['Load the changed file', /Theirs/],
    ]) {
      await page.fill(RULES, `// Mine again: ${choice}\n${MAZE}`);
      folder.write('cellar.ron', `// Theirs: ${choice}\n${MAZE}`);
      await page.click('#save');
      await says(page, '#notices', /cellar.ron has changed on disk/);
      assert.match(folder.read('cellar.ron'), /Theirs/);
      await screenshot(page, 'conflict');
      await press(page, choice);
      await page.click('#save');
      await says(page, '#save-state', 'Saved on disk');
      assert.match(folder.read('cellar.ron'), kept);
      await holds(page, RULES, kept);
    }
  },

  async 'unsaved work survives a reload, and a restart on another port'() {
    const { folder, page, server } = await cellar();
    await page.fill(RULES, `${MAZE}// unsaved (`);
    await page.reload();
    await holds(page, RULES, /unsaved \($/);
    await until(folder.names, ['.puzzle-engine-drafts.json', 'cellar.ron', 'cellar.txt']);
    await server.stop();
    await says(page, '#notices', /server has stopped/);
    const later = await device();
    await later.goto((await serve(folder.path)).address);
    await says(later, '#own', /cellar.ron.*unsaved/);
    await later.getByRole('link', { name: 'Open cellar.ron' }).click();
    await holds(later, RULES, /unsaved \($/);
    assert.equal(folder.read('cellar.ron'), MAZE);
    await later.click('#save');
    await until(folder.names, ['cellar.ron', 'cellar.txt']);
  },

  async 'files that are opened get free names, and a pack goes on naming its own rules'() {
    const { folder, page } = await cellar();
    const dearer = MAZE.replace('name:', 'metrics: { "moves": (costs: { "Push": 4 }) }, name:');
    const theirs = folderWith({
      'cellar.ron': dearer,
      'cellar.txt': PACK,
      'deeper.ron': 'Rules(extends: "cellar.ron")',
      'loose.txt': '#####\n#@$.#\n#####\n',
    });
    async function open(...names) {
      await page.click('#files');
      const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(page, 'Open files…')]);
      await chooser.setFiles(names.map(theirs.at));
    }
    await open('cellar.ron', 'cellar.txt');
    await lists(page, '.badge', ['8', '9']);
    assert.equal(folder.read('cellar-2.txt'), PACK.replace('cellar.ron', 'cellar-2.ron'));
    await open('loose.txt');
    await lists(page, '.badge', ['4']);
    assert.match(folder.read('loose.txt'), /^rules: cellar-2.ron\n/);
    await open('deeper.ron', 'cellar.ron');
    await says(page, 'dialog', /extend cellar.ron, and you have another file of that name/);
    assert.deepEqual(folder.names(), ['cellar-2.ron', 'cellar-2.txt', 'cellar.ron', 'cellar.txt', 'loose.txt']);
    assert.equal(folder.read('cellar.ron'), MAZE);
  },

  async 'a bundled puzzle that was changed is saved under a name of its own'() {
    const [folder, page] = [folderWith(), await device()];
    await page.goto(`${(await serve(folder.path)).address}#rules=bundled:jumpin-xxl`);
    await page.click('#copy-level');
    await page.fill(RULES, `${await page.inputValue(RULES)}// mine\n`);
    await says(page, '#level-name', /copy$/);
    await page.click('#save');
    await page.getByLabel('Name').fill('hares');
    await page.keyboard.press('Enter');
    await says(page, '#rules-file', 'hares.ron');
    await until(folder.names, ['hares.ron', 'hares.txt']);
    assert.equal(run(folder.path, 'lint', 'hares.ron', 'hares.txt').status, 0);
    assert.doesNotMatch(folder.read('hares.txt'), /rules: jumpin/);
  },
};

const site = process.argv[2];
const hosted = {
  async 'the static site keeps a variant, and a link plays it in another browser'() {
    const [page, address] = [await device(), await host(site)];
    await makeVariant(page, address, 'static');
    await page.reload();
    await lists(page, '.title', ['Level 1', 'Level 2', 'Level 3']);
    await page.click('#files');
    assert.match(await downloaded(page, 'tug.ron'), /Pull\(/);
    assert.match(await downloaded(page, 'SVG picture'), /^<svg/);
    await press(page, 'Close');
    await page.click('#level-list button');
    await page.click('#share');
    await holds(page, '#link', /#link=.+&level=1&play$/);
    await screenshot(page, 'share');
    const [link, friend] = [await page.inputValue('#link'), await device(PHONE)];
    await friend.goto(link);
    await says(friend, '#status', /^Move 0/);
    for (const _ of [1, 2]) {
      await friend.tap('#hint');
      await friend.tap('#choices .hinted');
    }
    await says(friend, '#status', /cost 2 · solved/);
    await friend.goto(link.slice(0, link.indexOf('#') + 60));
    await says(friend, '#toast', /link is damaged/);
    await screenshot(friend, 'phone-gallery');
  },

  async 'the static site opens files, and an edit ends a long search in its worker'() {
    const files = {
      'cellar.ron': MAZE,
      'deeper.ron': 'Rules(extends: "cellar.ron", metrics: { "moves": (costs: { "Push": 4 }) })',
      'cellar.txt': PACK,
    };
    const [page, folder, address] = [await device(), folderWith(files), await host(site)];
    await page.goto(address);
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), page.click('#open-files')]);
    await chooser.setFiles(Object.keys(files).map(folder.at));
    await lists(page, '.badge', ['8', '9']);
    await page.goto(`${address}#rules=bundled:tiles`);
    await holds(page, BOARD, /rules: tiles/);
    await page.fill(BOARD, [20, 15, 10, 5, 0].map(last => [4, 3, 2, 1, 0].map(at => last + at).join(' ')).join('\n'));
    await says(page, '#searching', /positions so far/);
    await page.fill(BOARD, '1 2\n0 3');
    await says(page, '#optimum', '1');
  },
};

await runTests({ ...served, ...(site && hosted) });
