import { openComparison } from './checks/comparison.js';
import { messageOf } from './errors.js';
import { LiveGames } from './modes/live-games.js';
import type { Mode } from './modes/mode.js';
import { SideBySide } from './modes/side-by-side.js';
import { readDropped } from './scenes/dropped.js';
import { fetchLaunch } from './scenes/launch.js';
import { type SceneSpec, sceneOf } from './scenes/spec.js';
import { byId, setText } from './ui/dom.js';
import { enableDragging } from './ui/dragging.js';
import { enableDriving } from './ui/driving.js';
import { PaneGrid } from './ui/pane-grid.js';
import { PlaybackControls } from './ui/playback.js';
import { type Choice, showProblem, Toolbar } from './ui/toolbar.js';

const FIRST_SCENE: SceneSpec = { kind: 'standard', name: 'small-pyramid' };
const LIVE: Choice = { kind: 'live', name: 'Live games' };

let current: { choice: Choice; mode: Mode } | undefined;
let liveGames: LiveGames | undefined;
let requests = 0;

const toolbar = new Toolbar(open, (files) => open(readDropped(files)));
const playback = new PlaybackControls();
const grid = new PaneGrid((message) => setText(byId('stage-problem'), message));

/** If the new scene is wrong, the old one stays. Of several that are opening, the last asked for wins. */
async function open(wanted: Choice | Promise<Choice>): Promise<void> {
  const request = ++requests;
  try {
    const choice = await wanted;
    const mode = await modeOf(choice);
    if (request !== requests) return;
    if (mode !== current?.mode) current?.mode.close();
    current = { choice, mode };
    showProblem('');
  } catch (error) {
    if (request === requests) showProblem(messageOf(error));
  }
  if (current) toolbar.select(current.choice, current.mode.description);
}

async function modeOf(choice: Choice): Promise<Mode> {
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
  const { mode } = current;
  grid.draw(mode.panes);
  playback.update(mode);
  setText(byId('empty'), mode.panes.length > 0 ? '' : mode.placeholder);
  mode.tick((now - before) / 1000);
}

byId('compare').onclick = () => current && current.choice.kind !== 'live' && openComparison(current.choice);
// The dialog lists the suite's topics, and the suite is large, so it loads on demand.
byId('conformance').onclick = async () => (await import('./checks/conformance.js')).openConformance();
if (grid.stage) enableDragging(grid, grid.stage.rig, () => current?.mode);
enableDriving(() => current?.mode);
requestAnimationFrame(animate);
// A scene module's timers and promises fail outside any pane's step.
addEventListener('error', ({ error }) => error && showProblem(`Uncaught error: ${messageOf(error)}`));
addEventListener('unhandledrejection', ({ reason }) =>
  showProblem(`Unhandled promise rejection: ${messageOf(reason)}`),
);

const { listening, scene, error } = await fetchLaunch();
if (listening) {
  liveGames = new LiveGames(() => open(LIVE));
  toolbar.offer(LIVE);
}
if (scene) toolbar.offer(scene);
if (error) showProblem(error);
else await open(scene ?? (listening ? LIVE : FIRST_SCENE));
const step = Number(new URLSearchParams(location.search).get('step') ?? NaN);
if (Number.isInteger(step) && step >= 0) current?.mode.timeline.runTo(step);
