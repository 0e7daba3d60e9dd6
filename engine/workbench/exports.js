// Taking things away: the puzzle's own files, pictures, pages, booklets, and a link.

import { button, element } from '../render/page/dom.js';
import { field, showDialog } from './dialogs.js';
import { chooseFiles, importFiles } from './importing.js';
import { encodeLink } from './link.js';
import { fileName, isVirtual } from './project.js';

/** @import { Task } from './dialogs.js' */
/** @import { Inspector } from './inspector.js' */
/** @import { Library } from './library.js' */

/** @typedef {[label: string, extension: string, isOfPack: boolean, hasAnswers?: boolean]} Format */

/** @type {Format[]} */
const FORMATS = [
  ['PNG picture', 'png', false],
  ['SVG picture', 'svg', false],
  ['GIF of the solution', 'gif', false],
  ['Page to play', 'html', true],
  ['PNG sheet', 'png', true],
  ['Booklet', 'pdf', true],
  ['Booklet with answers', 'pdf', true, true],
];

/**
 * @param {string} name
 * @param {Blob} contents
 */
function download(name, contents) {
  const href = URL.createObjectURL(new Blob([contents], { type: 'application/octet-stream' }));
  element('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {string} heading
 * @param {(HTMLElement | false)[]} buttons
 */
const group = (heading, buttons) =>
  element('section', {}, element('h3', {}, heading), element('div', { className: 'row wraps' }, ...buttons));

/**
 * @param {Inspector} inspector
 * @param {Format} format
 * @param {Task} task
 */
async function exportAs({ engine, view, project }, [, format, all, answers = false], { signal, say }) {
  if (!view?.level) throw new Error('there is no level to export');
  /** @type {number[]} */
  const faulty = [];
  const on = {
    drawing: (/** @type {number} */ level) => say(`Drawing level ${level}…`),
    'left out': (/** @type {number} */ level) => faulty.push(level),
  };
  const letter = /-(US|CA|MX)$/.test(navigator.language);
  say('Drawing…');
  const file = await engine.ask(
    { export: { format, all, answers, letter } },
    { ...view.about, level: view.level.index },
    { signal, on },
  );
  const stem = fileName(project.pack.path).replace(/\.\w+$/, ''),
    puzzle = isVirtual(project.pack.path) ? `${fileName(project.rules.path)}-` : '';
  const name = `${puzzle}${stem}${all ? '' : `-${view.level.index + 1}`}.${format}`;
  download(name, file);
  say(`${name} was downloaded${faulty.length ? `, without the faulty levels: ${faulty.join(', ')}` : ''}.`);
}

/**
 * @param {Inspector} inspector
 * @param {Library} library
 * @param {boolean} canShare
 */
export function showFiles(inspector, library, canShare) {
  const { project } = inspector;
  showDialog('Files and export', task => {
    /** @param {boolean} all */
    const formats = all =>
      FORMATS.filter(format => format[2] === all).map(format =>
        button(format[0], () => task.attempt(() => exportAs(inspector, format, task))),
      );
    const own = [project.rules, project.pack].map(({ path, text }) => {
      const name = fileName(path) + (fileName(path).includes('.') ? '' : '.ron');
      return button(name, () => download(name, new Blob([text])));
    });
    const open = () =>
      chooseFiles(files => task.attempt(() => importFiles(library, files, project.rules.path).then(task.close)));
    const share = () => {
      task.close();
      showShare(inspector);
    };
    return [
      group('This level', formats(false)),
      group('The whole pack', formats(true)),
      group('Download the text', own),
      group('More', [button('Open files…', open), canShare && button('Share a link…', share)]),
    ];
  });
}

/** @param {Inspector} inspector */
export function showShare({ project, view }) {
  const address = element('input', { id: 'link', readOnly: true, onfocus: () => address.select() });
  const plays = element('input', { type: 'checkbox', checked: true });
  const named = (/** @type {{ path: string, text: string }} */ { path, text }) => ({ path: fileName(path), text });
  const link = encodeLink({
    rules: named(project.rules),
    pack: named(project.pack),
    bases: view?.rules?.bases.map(named) ?? [],
  });
  plays.onchange = async () => {
    address.value = `${location.href.split('#')[0]}#link=${await link}&level=${project.level + 1}${plays.checked ? '&play' : ''}`;
  };
  plays.dispatchEvent(new Event('change'));
  showDialog('Share', ({ attempt, say }) => [
    field('Link', address, 'It holds the rules and this pack. Nothing is sent to a server.'),
    field('Open straight into play', plays),
    button(
      'Copy the link',
      () =>
        attempt(async () => {
          if (!navigator.clipboard) throw new Error('this browser can’t copy here, so select the link and copy it');
          await navigator.clipboard.writeText(address.value);
          say('It was copied.');
        }),
      { className: 'primary' },
    ),
  ]);
}
