import { PhysicsError, type PhysicsScene, type SceneQueries } from '@anyphys/core';
import { checkInteger, checkKeys, checkNumber, invalid, Queries, Scene } from '@anyphys/core/internal';
import { pastOf } from './past.js';
import { Recorder } from './recorder.js';
import { Recording } from './recording.js';

/** How much of the past to keep. */
export interface HistoryOptions {
  /** How many steps back `at` can look, up to 3,600. Default 60. */
  steps?: number;
}

/** Where a scene's colliders were in its last steps. */
export interface SceneHistory {
  /** The earliest step that `at` takes. The latest is `scene.stepCount`. */
  readonly oldest: number;
  /**
   * Queries against the scene as it was when that step ended. A fraction interpolates, as a client's picture does. What
   * has been disposed since is not found. It may be called from any listener.
   */
  at(step: number): SceneQueries;
  /** Stops recording. */
  dispose(): void;
}

const KEYS = new Set(['steps']);
const MOST_STEPS = 3600;

/** Records a scene from now on, for lag compensation. The engine is never rewound, and the simulation is unchanged. */
export function createHistory(scene: PhysicsScene, options: HistoryOptions = {}): SceneHistory {
  const simulation = Scene.simulationOf(scene);
  const { model, broadPhase } = simulation;
  const { steps = 60 } = checkKeys(options, 'options', KEYS);
  checkInteger(steps, 'steps', 1, MOST_STEPS);
  const { recordings, state } = Recorder.of(simulation);
  let recording: Recording | undefined = new Recording(model, steps, state.serial);
  recordings.push(recording);

  function open(): Recording {
    model.check();
    if (!recording) throw new PhysicsError('disposed', 'this history was disposed: create another');
    // A listener of the step that is ending may ask for that step.
    if (model.state.stepCount > recording.newest) recording.record(-1);
    return recording;
  }

  function openAt(step: number): Recording {
    const opened = open();
    const { oldest, newest } = opened;
    if (step >= oldest && step <= newest) return opened;
    invalid('step', `is ${step}, but the history holds ${oldest} to ${newest}: clamp it, or keep more steps`);
  }

  return {
    get oldest(): number {
      return open().oldest;
    },
    at(step: number): SceneQueries {
      openAt(checkNumber(step, 'step'));
      const moment = { step: Math.floor(step), fraction: step % 1 };
      const past = pastOf(broadPhase, () => openAt(step), moment);
      return new Queries(model, past);
    },
    dispose(): void {
      if (recording) recordings.splice(recordings.indexOf(recording), 1);
      recording = undefined;
    },
  };
}
