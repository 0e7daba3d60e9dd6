// The first screen: the user's own puzzles, and the bundled ones.

import { picture } from '../render/page/board.js';
import { button, byId, element } from '../render/page/dom.js';
import { complain, showDialog } from './dialogs.js';
import { chooseFiles, importFiles } from './importing.js';
import { routeTo } from './library.js';
import { fileName } from './project.js';
import { newPuzzle, newVariant } from './starting.js';

/** @import { Library } from './library.js' */

/**
 * @param {string} text
 * @param {string} route
 * @param {Partial<HTMLAnchorElement>} [properties]
 */
const linkTo = (text, route, properties = {}) =>
  element('a', { href: `#${route}`, className: 'button', ...properties }, text);

export class Gallery {
  #library;

  /** @param {Library} library */
  constructor(library) {
    this.#library = library;
    const cards = library.bundle.puzzles.map(puzzle => {
      const route = routeTo(`bundled:${puzzle.name}`);
      const cover = element(
        'a',
        { href: `#${route}&play`, className: 'cover', tabIndex: -1, ariaHidden: 'true' },
        puzzle.picture && picture(puzzle.picture),
      );
      return element(
        'li',
        { className: 'card' },
        cover,
        element('h3', {}, puzzle.title),
        element('p', { className: 'faint' }, puzzle.about),
        element(
          'div',
          { className: 'row' },
          linkTo('Play', `${route}&play`, { ariaLabel: `Play ${puzzle.title}` }),
          button('Make a variant', () => newVariant(library, puzzle).catch(complain), {
            ariaLabel: `Make a variant of ${puzzle.title}`,
          }),
        ),
      );
    });
    byId('bundled').replaceChildren(...cards);
    const filter = /** @type {HTMLInputElement} */ (byId('filter'));
    filter.oninput = () => {
      for (const card of cards)
        card.hidden = !card.textContent.toLowerCase().includes(filter.value.trim().toLowerCase());
      byId('no-match').hidden = cards.some(card => !card.hidden);
    };
    byId('new-puzzle').onclick = () => newPuzzle(library).catch(complain);
    byId('open-files').onclick = () => chooseFiles(files => importFiles(library, files).catch(complain));
  }

  async show() {
    const { home, puzzles, drafts } = await this.#library.refresh();
    const routes = new Map(Object.keys(puzzles).map(rules => [rules, routeTo(rules)]));
    for (const { rules, route } of Object.values(drafts)) routes.set(rules, route);
    byId('own').replaceChildren(
      ...[...routes].map(([rules, route]) => {
        const [packs, unsaved] = [
          puzzles[rules] ?? [],
          Object.keys(drafts).filter(path => drafts[path].rules === rules),
        ];
        const [name, canDelete] = [
          rules.includes(':') ? fileName(rules) : rules,
          Boolean(this.#library.store.remove) && rules in puzzles,
        ];
        return element(
          'li',
          { className: 'card' },
          element('div', {}, element('h3', {}, name), element('p', { className: 'faint' }, packs.join(', '))),
          unsaved.length > 0 && element('span', { className: 'badge warn' }, 'unsaved'),
          linkTo('Open', route, { ariaLabel: `Open ${name}` }),
          unsaved.length > 0
            ? button('Discard…', () => this.#drop('Discard the unsaved changes', unsaved, []))
            : canDelete && button('Delete…', () => this.#drop('Delete from this browser', [], [rules, ...packs])),
        );
      }),
    );
    byId('own-section').hidden = !routes.size;
    byId('home').textContent = home;
    document.title = 'Puzzle workbench';
  }

  /**
   * @param {string} title
   * @param {string[]} drafts
   * @param {string[]} files
   */
  #drop(title, drafts, files) {
    const { store } = this.#library,
      names = [...drafts, ...files].map(fileName).join(', ');
    showDialog(`${title}?`, () => [element('p', {}, `This is about ${names}, and can’t be undone.`)], {
      label: title.split(' ')[0],
      run: async () => {
        for (const path of drafts) await store.keepDraft(path, null);
        for (const path of files) store.remove?.(path);
        await this.show();
      },
    });
  }
}
