// The ways to a puzzle of one's own: from the starter, as a variant, or by saving one that is no file.

import { element } from '../render/page/dom.js';
import { field, showDialog, toast, typedName } from './dialogs.js';
import { routeTo } from './library.js';
import { fileName, isUnsaved, isVirtual, newDoc, Project } from './project.js';

/** @import { Library } from './library.js' */
/** @import { Doc } from './project.js' */
/** @import { BundledPuzzle, NamedText } from './replies.js' */

/** The `name` field of a rule file, which comes before that of any rule. */
const NAME_FIELD = /^(\s{0,4}name:\s*)"(?:[^"\\]|\\.)*"/m;

/**
 * Asks for a name that `NAME.ron` and `NAME.txt` can have.
 * @param {Library} library
 * @param {{ title: string, label: string, suggestion: string, extra?: HTMLElement }} question
 * @param {(name: string) => Promise<void>} use
 */
async function askName(library, { title, label, suggestion, extra }, use) {
  const input = element('input', {
    value: await library.freeName(suggestion, ['.ron', '.txt']),
    required: true,
    spellcheck: false,
  });
  const hint = `Its files are called this, with .ron and .txt, and are saved ${library.store.place}.`;
  showDialog(title, () => [field('Name', input, hint), extra ?? false], {
    label,
    async run() {
      const name = typedName(input);
      if (await library.isTaken([`${name}.ron`, `${name}.txt`]))
        throw new Error('there is a file or a draft of that name already');
      await use(name);
    },
  });
}

/**
 * @param {Library} library
 * @param {string} name
 * @param {string} rulesText
 * @param {string | undefined} packText
 */
async function begin(library, name, rulesText, packText) {
  const rules = {
    path: `${name}.ron`,
    text: rulesText.replace(NAME_FIELD, (_, start) => start + JSON.stringify(name)),
  };
  const text = await (packText ? library.edited({ adopt: rules.path }, rules, packText) : library.emptyPack(rules));
  location.hash = await library.start(rules.path, [rules, { path: `${name}.txt`, text }]);
}

/** @param {Library} library */
export function newPuzzle(library) {
  return askName(library, { title: 'New puzzle', label: 'Start', suggestion: 'my-puzzle' }, name =>
    begin(library, name, ...library.bundle.starter),
  );
}

/**
 * @param {Library} library
 * @param {BundledPuzzle} puzzle
 */
export function newVariant(library, { name, title, rules, packs }) {
  const withLevels = element('input', { type: 'checkbox', checked: true });
  const extra = field('Start with a copy of its levels', withLevels);
  return askName(library, { title: `A variant of ${title}`, label: 'Start', suggestion: `my-${name}`, extra }, own =>
    begin(library, own, rules, withLevels.checked ? packs[0]?.text : undefined),
  );
}

/**
 * Saves a bundled or a shared puzzle under a name: its rules unless they are bundled and unchanged, the pack in hand,
 * and any other that was changed.
 * @param {Library} library
 * @param {Project} project
 * @param {NamedText} soundRules The last text of the rules that could be read.
 * @param {NamedText[]} bases What they extend.
 */
export function saveAsOwn(library, project, soundRules, bases) {
  const suggestion = `my-${fileName(project.rules.path)
    .replace(/^my-|\.ron$/g, '')
    .replace(/[^\p{L}\p{N}-]/gu, '')
    .slice(0, 40)}`;
  return askName(library, { title: 'Save as your own', label: 'Save', suggestion }, async name => {
    const keepsRules = project.rules.path.startsWith('bundled:') && !isUnsaved(project.rules);
    const rules = newDoc(keepsRules ? project.rules.path : `${name}.ron`, project.rules.text);
    /** @type {Doc[]} */
    const packs = [];
    for (const pack of new Set([project.pack, ...project.packs.filter(isUnsaved)])) {
      const own = packs.length ? await library.freeName(`${name}-${packs.length + 1}`, ['.txt']) : name;
      const text = await library
        .edited({ adopt: fileName(rules.path) }, soundRules, pack.text, bases)
        .catch(() => pack.text);
      packs.push(keepsRules && !isVirtual(pack.path) ? pack : newDoc(`${own}.txt`, text));
    }
    for (const base of bases.filter(base => project.bases.some(({ text }) => text === base.text)))
      await library.saveBase(fileName(base.path), base.text);
    await new Project(library.store, routeTo(rules.path), rules, packs, []).save();
    const failed = [rules, ...packs].find(isUnsaved);
    if (failed) throw new Error(`${failed.path} has been written by someone else`);
    for (const doc of project.docs.filter(doc => isVirtual(doc.path))) project.edit(doc, doc.saved ?? doc.text);
    location.hash = `${routeTo(rules.path)}&${new URLSearchParams({ pack: packs[0].path, level: String(project.level + 1) })}`;
    toast(`saved ${library.store.place}`);
  });
}
