// Starts the workbench on its host, and shows what the address's fragment names: the gallery, or a puzzle.

import { byId } from '../render/page/dom.js';
import { Assistant } from './assistant.js';
import { Bench } from './bench.js';
import { browserStore } from './browser-store.js';
import { complain, sentence } from './dialogs.js';
import { Engine } from './engine.js';
import { Gallery } from './gallery.js';
import { importFiles } from './importing.js';
import { Library, routeTo } from './library.js';
import { serverStore, serverTransport } from './server.js';
import { workerTransport } from './workers.js';

async function start() {
  const isStatic = document.documentElement.dataset.host === 'browser';
  const engine = new Engine(isStatic ? await workerTransport() : serverTransport);
  const [bundle, vocabulary] = await Promise.all([engine.ask('gallery'), engine.ask('vocabulary')]);
  const library = new Library(engine, isStatic ? browserStore : serverStore(), bundle),
    gallery = new Gallery(library);
  const tools = { library, assistant: new Assistant(vocabulary, bundle.puzzles), canShare: isStatic };
  /** @type {Bench | null} */
  let bench = null;

  /** @param {string} fragment */
  async function show(fragment) {
    await bench?.close();
    const route = new URLSearchParams(fragment);
    const project = (route.has('rules') || route.has('link')) && (await library.open(route).catch(complain));
    [byId('loading').hidden, byId('gallery').hidden, byId('bench').hidden] = [true, Boolean(project), !project];
    bench = project ? new Bench(project, tools, route.has('play')) : null;
    if (!project) await gallery.show().catch(complain);
  }

  const { opening } = await library.refresh();
  let showing = show(location.hash.slice(1) || (opening ? routeTo(opening) : ''));
  onhashchange = ({ newURL }) => (showing = showing.then(() => show(new URL(newURL).hash.slice(1))).catch(complain));
  document.onkeydown = event => void bench?.onKey(event);
  document.onvisibilitychange = onpagehide = () => bench?.project.keepDrafts();
  onbeforeunload = event => void (bench?.saving.isAtRisk && event.preventDefault());
  document.ondragover = event => void (event.dataTransfer?.types.includes('Files') && event.preventDefault());
  document.ondrop = event => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    importFiles(library, [...event.dataTransfer.files], bench?.project.rules.path).catch(complain);
  };
  await showing;
}

start().catch(error =>
  Object.assign(byId('loading'), {
    hidden: false,
    textContent: sentence(`the workbench could not start: ${error.message}`),
  }),
);
