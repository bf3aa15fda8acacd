import { openComparison } from './checks/comparison.js';
import { messageOf } from './errors.js';
import { LiveGames } from './modes/live-games.js';
import type { Mode } from './modes/mode.js';
import { SideBySide } from './modes/side-by-side.js';
import { type Choice, rememberChoice, rememberedChoice, requestedStep } from './scenes/address.js';
import { readDropped } from './scenes/dropped.js';
import { fetchLaunch } from './scenes/launch.js';
import { type SceneSpec, sceneOf } from './scenes/spec.js';
import { byId, setText } from './ui/dom.js';
import { enableDragging } from './ui/dragging.js';
import { enableDriving } from './ui/driving.js';
import { PaneGrid } from './ui/pane-grid.js';
import { PanePicker } from './ui/pane-picker.js';
import { PlaybackControls } from './ui/playback.js';
import { showProblem, Toolbar } from './ui/toolbar.js';
import { enableViewKeys } from './ui/view-keys.js';

const FIRST_SCENE: SceneSpec = { kind: 'standard', name: 'small-pyramid' };
const LIVE: Choice = { kind: 'live', name: 'Live games' };

const launch = await fetchLaunch();
const liveGames = launch.listening ? new LiveGames() : undefined;
const toolbar = new Toolbar(choose, (files) => choose(readDropped(files)));
const picker = new PanePicker();
const playback = new PlaybackControls();
const grid = new PaneGrid((message) => setText(byId('stage-problem'), message));
let current: { choice: Choice; mode: Mode } | undefined;
let requests = 0;

/** If the new scene is wrong, the old one stays. Of several that are opening, the last asked for wins. */
async function open(wanted: Choice | Promise<Choice>): Promise<Choice | undefined> {
  const request = ++requests;
  try {
    const choice = await wanted;
    const mode = await modeOf(choice);
    if (request !== requests) return undefined;
    if (mode !== current?.mode) current?.mode.close();
    current = { choice, mode };
    showProblem('');
    return choice;
  } catch (error) {
    if (request === requests) showProblem(messageOf(error));
    return undefined;
  } finally {
    if (current) toolbar.select(current.choice, current.mode.description);
  }
}

async function choose(wanted: Choice | Promise<Choice>): Promise<void> {
  const choice = await open(wanted);
  if (choice) rememberChoice(choice === launch.scene ? undefined : choice);
}

async function modeOf(choice: Choice): Promise<Mode> {
  if (choice.kind === 'live') return liveGames as LiveGames;
  try {
    return new SideBySide(await sceneOf(choice), choice.kind === 'module');
  } catch (error) {
    throw new Error(`${choice.name}: ${messageOf(error)}`, { cause: error });
  }
}

async function openFirst(): Promise<void> {
  const remembered = rememberedChoice();
  const choice = remembered?.kind === 'live' && !liveGames ? undefined : remembered;
  if (launch.error && !choice) throw new Error(launch.error);
  await open(choice ?? launch.scene ?? (liveGames ? LIVE : FIRST_SCENE));
  const step = requestedStep();
  if (step !== undefined && current?.mode instanceof SideBySide) current.mode.runTo(step);
}

function animate(now: number, before = now): void {
  requestAnimationFrame((next) => animate(next, now));
  // A comparison needs the machine to itself.
  if (!current || document.querySelector('dialog[open]')) return;
  const { mode } = current;
  picker.update(mode.lineup);
  playback.update(mode);
  byId('live').hidden = mode === liveGames || !liveGames?.hasGame;
  grid.draw(mode.panes);
  setText(byId('empty'), mode.panes.length > 0 ? '' : mode.placeholder);
  mode.tick((now - before) / 1000);
}

byId('live').onclick = () => choose(LIVE);
byId('compare').onclick = () => current && current.choice.kind !== 'live' && openComparison(current.choice);
// The dialog lists the suite's topics, and the suite is large, so it loads on demand.
byId('conformance').onclick = async () => (await import('./checks/conformance.js')).openConformance();
enableDragging(grid, () => current?.mode);
enableDriving(() => current?.mode);
enableViewKeys(() => current?.mode);
requestAnimationFrame(animate);
// A scene module's timers and promises fail outside any pane's step.
addEventListener('error', ({ error }) => error && showProblem(`Uncaught error: ${messageOf(error)}`));
addEventListener('unhandledrejection', ({ reason }) =>
  showProblem(`Unhandled promise rejection: ${messageOf(reason)}`),
);

if (liveGames) toolbar.offer(LIVE);
if (launch.scene) toolbar.offer(launch.scene);
if (launch.manual) toolbar.linkTo('Manual', launch.manual);
await openFirst().catch((error) => showProblem(messageOf(error)));
