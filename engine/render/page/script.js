'use strict';
// Every position, step, cost and distance is in the page's data. This only shows them.
const $ = id => document.getElementById(id);
const templates = [...document.querySelectorAll('template.level')];
const GLIDE = matchMedia('(prefers-reduced-motion: reduce)').matches ? 0 : 220;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

let level, graph; // The level's data, and its positions if it can be played.
let svg, castLayer, spotLayer;
let isPlaying, frames, texts, at; // The line of play that is shown, and the place in it.
let chosen, hinted, timer, pressed;

function drawn(name, attributes) {
  const element = document.createElementNS(svg.namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}

function button(text, action) {
  return Object.assign(document.createElement('button'), { textContent: text, onclick: action });
}

function openLevel(index) {
  if (!templates[index]) return;
  const { content } = templates[index];
  [level, graph] = JSON.parse(content.querySelector('script').textContent);
  svg = document.importNode(content.querySelector('svg'), true);
  svg.append(castLayer = drawn('g', { id: 'cast' }), spotLayer = drawn('g', {}));
  $('board').replaceChildren(svg);
  $('levels').selectedIndex = index;
  $('previous').disabled = index === 0;
  $('next').disabled = index === templates.length - 1;
  $('modes').hidden = !graph;
  $('note').textContent = level.note + (graph ? '' : ' The level is too large to be played here.');
  setMode(Boolean(isPlaying && graph));
}

function setMode(playing) {
  isPlaying = playing;
  document.body.classList.toggle('is-playing', playing);
  $('watch').setAttribute('aria-pressed', !playing);
  $('try').setAttribute('aria-pressed', playing);
  $('back').textContent = playing ? 'Undo' : 'Back';
  $('forward').textContent = playing ? 'Redo' : 'Step';
  frames = playing
    ? [{ ...graph[0], glides: [], moves: 0, cost: 0 }]
    : level.frames.map(([cast, glides, moves, cost, solved]) => ({ cast, glides, moves, cost, solved }));
  texts = playing ? [] : level.moves;
  at = 0;
  listMoves();
  seek(0);
}

function listMoves() {
  const list = document.createDocumentFragment();
  texts.forEach((text, index) => list.append(button(text, () => seek(frames.findLastIndex(it => it.moves === index + 1)))));
  $('moves').replaceChildren(list);
  $('scrub').max = frames.length - 1;
}

function pause() {
  clearInterval(timer);
  timer = null;
  $('run').textContent = 'Play';
}

function seek(index) {
  pause();
  show(Math.max(0, Math.min(index, frames.length - 1)));
}

function run() {
  if (timer) return pause();
  if (at === frames.length - 1) show(0);
  $('run').textContent = 'Pause';
  const tick = () => (at + 2 >= frames.length ? seek(at + 1) : show(at + 1));
  timer = setInterval(tick, frames.length > 200 ? 60 : 450);
}

function show(index) {
  // Which item each one comes from, when the way there is a single step.
  let glides = [];
  if (index === at + 1) glides = frames[index].glides.map(([from, to]) => [to, from]);
  if (index === at - 1) glides = frames[at].glides;
  chosen = glides.find(([, from]) => from === chosen)?.[0] ?? chosen;
  at = index;
  hinted = null;
  drawCast(new Map(glides));
  $('scrub').value = at;
  $('back').disabled = $('restart').disabled = at === 0;
  $('forward').disabled = at === frames.length - 1;
  $('run').disabled = frames.length === 1;
  $('moves').querySelector('[aria-current]')?.removeAttribute('aria-current');
  const current = $('moves').children[frames[at].moves - 1];
  current?.setAttribute('aria-current', true);
  $('moves').scrollTop = (current?.offsetTop ?? 0) - 80;
  showChoices();
  showStatus();
}

function placement(item) {
  const [, x, y, scale] = level.items[item];
  return `translate(${x}px, ${y}px) scale(${scale})`;
}

function drawCast(sources) {
  const cast = document.createDocumentFragment();
  for (const item of frames[at].cast.toSorted((a, b) => sources.has(a) - sources.has(b))) {
    const element = drawn('use', { href: `#s${level.items[item][0]}`, 'data-item': item });
    element.style.transform = placement(item);
    cast.append(element);
    if (!sources.has(item)) continue;
    element.animate({ transform: [placement(sources.get(item)), placement(item)] }, { duration: GLIDE, easing: 'ease' });
  }
  castLayer.replaceChildren(cast);
}

// The legal steps, each with what it costs after the one before.
function steps() {
  return (frames[at].steps ?? []).map(([to, text, cost, joins, leaves, joinedCost, rest, hops, mover, spot, way, glides]) => {
    const continues = joins !== null && joins === frames[at].leaves;
    return { to, text, cost: continues ? joinedCost : cost, continues, leaves, rest, hops, mover, spot, way, glides };
  });
}

// Of equally good steps, the one nearest to the end, so that hints never go round in free steps.
function bestStep() {
  const total = step => step.cost + step.rest;
  return steps().filter(step => step.rest !== null).sort((a, b) => total(a) - total(b) || a.hops - b.hops)[0];
}

function movers() {
  return [...new Set(steps().map(step => step.mover))].filter(mover => mover !== null);
}

function offered() {
  return steps().filter(step => step.mover === null || step.mover === chosen);
}

function showChoices() {
  if (!movers().includes(chosen)) chosen = movers().length === 1 ? movers()[0] : null;
  for (const element of castLayer.children) element.classList.toggle('chosen', Number(element.dataset.item) === chosen);
  const isHinted = step => step.to === hinted?.to && step.text === hinted.text;
  spotLayer.replaceChildren(...offered().filter(step => step.mover !== null || isHinted(step)).map(step =>
    drawn('circle', { cx: step.spot[0], cy: step.spot[1], r: 19, class: isHinted(step) ? 'spot hinted' : 'spot' })));
  $('choices').replaceChildren(...steps().map(step =>
    Object.assign(button(step.text, () => play(step)), { className: isHinted(step) ? 'hinted' : '' })));
  $('hint').disabled = !bestStep();
}

function showStatus() {
  const { moves, cost, solved } = frames[at];
  const isStuck = isPlaying && !solved && !bestStep();
  const parts = [isPlaying ? `Move ${moves}` : `Move ${moves} of ${texts.length}`, `cost ${cost}`];
  if (solved) parts.push('solved');
  if (isStuck) parts.push('it can’t be solved from here');
  if (hinted) parts.push(`try ${hinted.text}`, `${hinted.cost + hinted.rest} to go`);
  $('status').textContent = parts.join(' · ');
  $('status').className = solved ? 'solved' : isStuck ? 'stuck' : '';
}

function play(step) {
  if (!step) return;
  const { moves, cost } = frames[at];
  frames.length = at + 1;
  frames.push({
    ...graph[step.to], glides: step.glides, leaves: step.leaves, text: step.text,
    moves: moves + !step.continues, cost: cost + step.cost,
  });
  texts = [];
  for (const { moves, text } of frames.slice(1)) texts[moves - 1] = texts[moves - 1] ? `${texts[moves - 1]} ${text}` : text;
  chosen = step.mover;
  listMoves();
  show(at + 1);
}

function hint() {
  hinted = bestStep();
  choose(hinted?.mover);
  showStatus();
}

function choose(item) {
  chosen = item;
  showChoices();
}

// Moves the chosen piece, or else the only one that can, the way that is closest to (x, y).
function push([x, y]) {
  const agreement = ({ way }) => (way ? (way[0] * x + way[1] * y) / Math.hypot(...way) / Math.hypot(x, y) : 0);
  const ways = (chosen === null ? steps() : offered()).filter(step => agreement(step) > 0.75);
  if (chosen !== null || ways.length === 1) play(ways.sort((a, b) => agreement(b) - agreement(a))[0]);
}

function pointOf(event) {
  return new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
}

function release(event) {
  if (!pressed) return;
  const { x, y } = pointOf(event), { from, item } = pressed;
  pressed = null;
  const isDrag = Math.hypot(x - from.x, y - from.y) > 35;
  if (!isPlaying) return isDrag && seek(at + Math.sign(from.x - x));
  const distance = step => Math.hypot(step.spot[0] - x, step.spot[1] - y);
  const nearest = () => offered().filter(step => distance(step) < 60).sort((a, b) => distance(a) - distance(b));
  if (movers().includes(item) && item !== chosen && (isDrag || !nearest().length)) {
    choose(item);
    if (!isDrag) return steps().filter(step => step.mover === item).length === 1 && play(offered()[0]);
  }
  // Where several steps end in one spot, the one that moves what was dragged, or else the fewest things.
  const carries = step => step.glides.some(([moved]) => moved === item);
  const fit = step => distance(step) + step.glides.length - 10 * carries(step);
  const step = nearest().sort((a, b) => fit(a) - fit(b))[0];
  if (step) play(step);
  else if (isDrag) push([x - from.x, y - from.y]);
  else play(offered().filter(carries).sort((a, b) => a.glides.length - b.glides.length).find(() => item !== chosen));
}

function keyAction(key) {
  const number = $('levels').selectedIndex;
  const shared = { Home: () => seek(0), End: () => seek(Infinity), '[': () => openLevel(number - 1), ']': () => openLevel(number + 1) };
  if (!isPlaying) return { ...shared, ArrowLeft: () => seek(at - 1), ArrowRight: () => seek(at + 1), ' ': run }[key];
  if (ARROWS[key]) return () => push(ARROWS[key]);
  const nextPiece = () => choose(movers()[(movers().indexOf(chosen) + 1) % movers().length]);
  return { ...shared, n: nextPiece, u: () => seek(at - 1), y: () => seek(at + 1), r: () => seek(0), h: hint }[key];
}

document.onkeydown = event => {
  const { key, target } = event, action = keyAction(key.length === 1 ? key.toLowerCase() : key);
  const isTargets = target === $('levels') || (key === ' ' && target.tagName === 'BUTTON' && !target.disabled);
  if (!action || isTargets || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
};
$('board').onpointerdown = event => (pressed = { from: pointOf(event), item: Number(event.target.dataset.item) });
document.onpointerup = release;
document.onpointercancel = () => (pressed = null);
$('levels').onchange = () => openLevel($('levels').selectedIndex);
$('previous').onclick = () => openLevel($('levels').selectedIndex - 1);
$('next').onclick = () => openLevel($('levels').selectedIndex + 1);
$('watch').onclick = () => setMode(false);
$('try').onclick = () => setMode(true);
$('scrub').oninput = () => seek($('scrub').valueAsNumber);
$('restart').onclick = () => seek(0);
$('back').onclick = () => seek(at - 1);
$('forward').onclick = () => seek(at + 1);
$('run').onclick = run;
$('hint').onclick = hint;

for (const { content } of templates) $('levels').add(new Option(content.querySelector('title').textContent));
openLevel(0);
