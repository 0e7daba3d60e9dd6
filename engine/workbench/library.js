// All the puzzles that can be opened: bundled ones, those in the store, drafts, and the one in a link.

import { fingerprint } from '../render/page/storage.js';
import { explained } from './engine.js';
import { decodeLink } from './link.js';
import { fileName, isVirtual, newDoc, Project } from './project.js';

/** @import { Engine } from './engine.js' */
/** @import { Doc, Listing, Store } from './project.js' */
/** @import { Bundle, NamedText } from './replies.js' */

/** @param {string} rules */
export const routeTo = rules => String(new URLSearchParams({ rules }));

export class Library {
  /** @type {Listing} */
  listing = { home: '', opening: null, puzzles: {}, drafts: {} };

  /**
   * @param {Engine} engine
   * @param {Store} store
   * @param {Bundle} bundle
   */
  constructor(engine, store, bundle) {
    this.engine = engine;
    this.store = store;
    this.bundle = bundle;
  }

  async refresh() {
    return (this.listing = await this.store.list());
  }

  /**
   * Whether any of these paths has a file or a draft.
   * @param {string[]} paths
   */
  async isTaken(paths) {
    const { drafts } = await this.refresh(),
      found = await this.store.read(paths.map(path => [path, null]));
    return paths.some(
      (path, index) => Object.hasOwn(drafts, path) || found[index].stamp !== null || found[index].error,
    );
  }

  /**
   * `name`, or else with the least number after it that makes it free under all these endings.
   * @param {string} name
   * @param {string[]} endings
   */
  async freeName(name, endings) {
    for (let number = 1; number < 100; number++) {
      const tried = number === 1 ? name : `${name}-${number}`;
      if (!(await this.isTaken(endings.map(ending => tried + ending)))) return tried;
    }
    throw new Error(`no free name like “${name}” was found`);
  }

  /**
   * Saves rules that others extend. They must keep their name, or those would get another file instead.
   * @param {string} path
   * @param {string} text
   */
  async saveBase(path, text) {
    const { conflict } = await this.store.save(newDoc(path, text), path);
    if (conflict && conflict.text !== text)
      throw new Error(`these rules extend ${path}, and you have another file of that name`);
  }

  /**
   * A pack's text after an edit that needs no open project.
   * @param {unknown} edit
   * @param {NamedText} rules
   * @param {string} text
   * @param {NamedText[]} bases
   * @returns {Promise<string>}
   */
  async edited(edit, rules, text, bases = []) {
    const about = {
      rules: { path: rules.path, text: rules.text },
      bases: [...bases, ...this.store.bases()],
      pack: { path: 'levels', text },
    };
    return (await this.engine.ask({ edit }, about)).text;
  }

  /**
   * A pack of one empty level. Under faulty rules it has none.
   * @param {NamedText} rules
   * @param {NamedText[]} [bases]
   */
  emptyPack(rules, bases) {
    const header = `rules: ${fileName(rules.path)}\n`;
    return this.edited({ add: 'Level 1' }, rules, header, bases).catch(() => header);
  }

  /**
   * Keeps new files as drafts, and gives the route to them.
   * @param {string} rules The path of the rules that they belong to.
   * @param {NamedText[]} files
   */
  async start(rules, files) {
    const route = routeTo(rules);
    for (const { path, text } of files) await this.store.keepDraft(path, { text, stamp: null, rules, route });
    return route;
  }

  /**
   * The texts that a route brings along, which are no files.
   * @param {URLSearchParams} route
   * @returns {Promise<{ path: string, own: NamedText[], bases: NamedText[] }>}
   */
  async #brought(route) {
    const link = route.get('link'),
      path = route.get('rules') ?? '';
    if (link !== null) {
      const { rules, pack, bases } = await decodeLink(link);
      const own = [rules, pack].map((file, at) => ({
        path: `link:${fingerprint(link)}/${at}/${fileName(file.path)}`,
        text: file.text,
      }));
      return { path: own[0].path, own, bases };
    }
    const puzzle = this.bundle.puzzles.find(({ name }) => `bundled:${name}` === path);
    const packs = puzzle?.packs.map(({ name, text }) => ({ path: `${path}/${name}`, text })) ?? [];
    return { path, own: puzzle ? [{ path, text: puzzle.rules }, ...packs] : [], bases: [] };
  }

  /** @param {URLSearchParams} route */
  async open(route) {
    const [{ puzzles, drafts }, { path, own, bases }] = await Promise.all([this.refresh(), this.#brought(route)]);
    const drafted = Object.keys(drafts).filter(other => drafts[other].rules === path);
    const listed = Object.hasOwn(puzzles, path) ? puzzles[path] : [];
    const paths = [...new Set([path, ...listed, ...own.map(file => file.path), ...drafted, route.get('pack') || path])];
    const real = paths.filter(path => !isVirtual(path)),
      found = await this.store.read(real.map(path => [path, null]));
    const [rules, ...packs] = paths.map(path => {
      const {
        text = own.find(file => file.path === path)?.text ?? null,
        stamp = null,
        error,
      } = found[real.indexOf(path)] ?? {};
      const draft = Object.hasOwn(drafts, path) ? drafts[path] : null;
      if (error && !draft) throw new Error(`${path}: ${explained(error)}`);
      if (draft && draft.text !== text) {
        const conflict = stamp !== null && stamp !== draft.stamp ? { text, stamp } : null;
        return {
          path,
          text: draft.text,
          saved: text,
          stamp: conflict ? draft.stamp : stamp,
          baseline: draft.baseline ?? text ?? draft.text,
          conflict,
        };
      }
      return text === null ? null : { path, text, saved: text, stamp, baseline: text, conflict: null };
    });
    if (!rules) throw new Error(`there is no puzzle called “${fileName(path)}”`);
    /** @type {Doc[]} */
    const present = packs.flatMap(pack => pack ?? []);
    if (!present.length) {
      const name = await this.freeName(isVirtual(path) ? fileName(path) : path.replace(/\.ron$/i, ''), ['.txt']).catch(
        () => 'levels',
      );
      const placeholder = await this.emptyPack(rules, bases);
      present.push({ ...newDoc(`${name}.txt`, placeholder), placeholder });
    }
    const link = route.get('link'),
      project = new Project(this.store, link ? `link=${link}` : routeTo(path), rules, present, bases);
    project.pack = present.find(pack => pack.path === route.get('pack')) ?? present[0];
    project.level = Math.max(0, Math.min(1e6, Math.trunc(Number(route.get('level'))) - 1 || 0));
    project.docs.filter(doc => drafted.includes(doc.path)).forEach(doc => project.touch(doc));
    return project;
  }
}
