// Taking in copies of the user's files.

import { element } from '../render/page/dom.js';
import { routeTo } from './library.js';
import { fileName, newDoc } from './project.js';

/** @import { Library } from './library.js' */
/** @import { NamedText } from './replies.js' */

const MOST_FILE_BYTES = 4 << 20;

/**
 * In the encodings that the engine reads from disk.
 * @param {File} file
 */
async function textOf(file) {
  if (file.size > MOST_FILE_BYTES) throw new Error(`${file.name} is too large: the limit is 4 MB`);
  const bytes = new Uint8Array(await file.arrayBuffer()),
    marked = { '255,254': 'utf-16le', '254,255': 'utf-16be' }[String(bytes.subarray(0, 2))];
  let text = new TextDecoder(marked ?? 'utf-8').decode(bytes);
  if (!marked && text.includes('\uFFFD')) text = new TextDecoder('windows-1252').decode(bytes);
  if (text.includes('\0')) throw new Error(`${file.name} is not a text file`);
  return text.replace(/\r\n?/g, '\n').replaceAll('\uFEFF', '');
}

/**
 * What a pack's first `rules` header says.
 * @param {NamedText | undefined} pack
 */
const rulesNamedIn = pack => pack?.text.match(/^\s*rules:\s*(.*\S)/im)?.[1] ?? '';

/**
 * The file's own name, or one like it that is free.
 * @param {Library} library
 * @param {NamedText} file
 */
async function freePath(library, { path }) {
  const [ending] = path.match(/\.(ron|txt|sok|xsb|slc)$/i) ?? ['.txt'];
  return (await library.freeName(path.replace(/\.\w+$/, '').replace(/^\.+/, ''), [ending])) + ending;
}

/**
 * Saves rule files, and gives the path of the one that no other extends.
 * @param {Library} library
 * @param {NamedText[]} files
 */
async function importRules(library, files) {
  const main =
    files.find(file => !files.some(other => other !== file && other.text.includes(`${file.path}"`))) ?? files[0];
  for (const { path, text } of files.filter(file => file !== main)) await library.saveBase(path, text);
  const path = await freePath(library, main);
  await library.store.save(newDoc(path, main.text), path);
  return path;
}

/**
 * Saves a pack with a header that names these rules, so that it is found with them again, and gives its path.
 * @param {Library} library
 * @param {NamedText} pack
 * @param {string} rules
 */
async function importPack(library, pack, rules) {
  const [path, adopt] = [await freePath(library, pack), rules.replace(/^bundled:/, '')];
  const adopted = async () =>
    library.edited({ adopt }, (await library.open(new URLSearchParams({ rules }))).rules, pack.text);
  const text = rulesNamedIn(pack) === adopt ? pack.text : await adopted().catch(() => pack.text);
  await library.store.save(newDoc(path, text), rules);
  return path;
}

/**
 * The rules that a pack names, if they are here.
 * @param {Library} library
 * @param {NamedText | undefined} pack
 */
async function rulesFor(library, pack) {
  const [named, { puzzles }] = [fileName(rulesNamedIn(pack)), await library.refresh()];
  if (library.bundle.puzzles.some(({ name }) => name === named)) return `bundled:${named}`;
  return Object.hasOwn(puzzles, named) ? named : undefined;
}

/**
 * Takes in copies of a rule file, those that it extends, and packs. Packs alone go to the rules that are open, or else
 * to those that they name.
 * @param {Library} library
 * @param {File[]} chosen
 * @param {string} [openRules]
 */
export async function importFiles(library, chosen, openRules) {
  const files = await Promise.all(chosen.map(async file => ({ path: file.name, text: await textOf(file) })));
  const ruleFiles = files.filter(file => /\.ron$/i.test(file.path)),
    packs = files.filter(file => !ruleFiles.includes(file));
  const rules = ruleFiles.length
    ? await importRules(library, ruleFiles)
    : (openRules ?? (await rulesFor(library, packs[0])));
  if (!rules || rules.startsWith('link:'))
    throw new Error('open the rule file together with its levels, or open the puzzle first');
  let pack = '';
  for (const file of packs) pack = await importPack(library, file, rules);
  location.hash = `${routeTo(rules)}&${new URLSearchParams({ pack })}`;
}

/** @param {(files: File[]) => void} use */
export function chooseFiles(use) {
  const input = element('input', { type: 'file', multiple: true, accept: '.ron,.txt,.sok,.xsb,.slc' });
  input.onchange = () => input.files?.length && use([...input.files]);
  input.click();
}
