import { openComparison } from './checks/comparison.js';
import { messageOf } from './errors.js';
import { readDropped } from './scenes/dropped.js';
import { fetchLaunch } from './scenes/launch.js';
import { type Recipe, sceneOf } from './scenes/recipe.js';
import { LiveGames } from './shows/live-games.js';
import type { Show } from './shows/show.js';
import { SideBySide } from './shows/side-by-side.js';
import { byId, setText } from './ui/dom.js';
import { enableDragging } from './ui/dragging.js';
import { type Choice, showProblem, Toolbar } from './ui/toolbar.js';
import { Transport } from './ui/transport.js';
import { Wall } from './ui/wall.js';

const FIRST_SCENE: Recipe = { kind: 'standard', name: 'small-pyramid' };
const LIVE: Choice = { kind: 'live', name: 'Live games' };

let current: { choice: Choice; show: Show } | undefined;
let liveGames: LiveGames | undefined;
let requests = 0;

const toolbar = new Toolbar(open, (files) => open(readDropped(files)));
const transport = new Transport();
const wall = new Wall((message) => setText(byId('stage-problem'), message));

/** If the new scene is wrong, the old one stays. Of several that are opening, the last asked for wins. */
async function open(wanted: Choice | Promise<Choice>): Promise<void> {
  const request = ++requests;
  try {
    const choice = await wanted;
    const show = await showOf(choice);
    if (request !== requests) return;
    if (show !== current?.show) current?.show.close();
    current = { choice, show };
    showProblem('');
  } catch (error) {
    if (request === requests) showProblem(messageOf(error));
  }
  if (current) toolbar.select(current.choice, current.show.description);
}

async function showOf(choice: Choice): Promise<Show> {
  if (choice.kind === 'live') return liveGames as LiveGames;
  try {
    return new SideBySide(await sceneOf(choice), choice.kind === 'module');
  } catch (error) {
    throw new Error(`${choice.name}: ${messageOf(error)}`, { cause: error });
  }
}

function animate(now: number, before = now): void {
  requestAnimationFrame((next) => animate(next, now));
  // A comparison needs the machine to itself.
  if (!current || document.querySelector('dialog[open]')) return;
  const { show } = current;
  wall.draw(show.panes);
  transport.update(show);
  setText(byId('empty'), show.panes.length > 0 ? '' : show.placeholder);
  show.tick((now - before) / 1000);
}

byId('compare').onclick = () => current && current.choice.kind !== 'live' && openComparison(current.choice);
// The dialog lists the suite's topics, and the suite is large, so it loads on demand.
byId('conformance').onclick = async () => (await import('./checks/conformance.js')).openConformance();
if (wall.stage) enableDragging(wall, wall.stage.rig, () => current?.show);
requestAnimationFrame(animate);

const { listening, scene, error } = await fetchLaunch();
if (listening) {
  liveGames = new LiveGames(() => open(LIVE));
  toolbar.offer(LIVE);
}
if (scene) toolbar.offer(scene);
if (error) showProblem(error);
else await open(scene ?? (listening ? LIVE : FIRST_SCENE));
