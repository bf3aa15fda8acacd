import { stringify } from 'devalue';
import { Scene } from '../../api/scene/scene.js';
import { checkKeys } from '../../base/checks/names.js';
import { checkBoolean, optional } from '../../base/checks/values.js';
import { messageOf, PhysicsError } from '../../base/errors.js';
import type { SavedState } from '../../collision/driver/driver.js';
import type { Model } from '../../model/model.js';
import type { PhysicsScene } from '../../model/public/handles.js';
import type { PhysicsSettings } from '../../model/public/settings.js';
import { requireFeature } from '../../model/support.js';
import { describeBackend } from '../../simulation/backend.js';
import type { Simulation } from '../../simulation/simulation.js';
import { Snapshot } from '../../simulation/snapshot.js';
import type { AddOnHost } from '../add-ons/host.js';
import { encode } from './codecs.js';
import { seal } from './envelope.js';
import type { Contents, Header, SerializeOptions } from './types.js';
import { writeUserData } from './user-data.js';

const KEYS = /* @__PURE__ */ new Set(['userData']);

/**
 * The scene as compressed bytes, from which `deserializeScene` continues bit for bit. It needs `exactRollback`, and
 * changes nothing. The bytes suit only this release, backend and build: to store a scene, use `saveScene`.
 */
export function serializeScene(scene: PhysicsScene, options: SerializeOptions = {}): Uint8Array<ArrayBuffer> {
  const simulation = Scene.simulationOf(scene);
  const { model, clock, stepper } = simulation;
  const sendsUserData = optional(checkKeys(options, 'options', KEYS).userData, 'userData', checkBoolean, true);
  requireFeature(model.backend, 'exactRollback', 'serializeScene');
  stepper.refuseMidStep('serializeScene');
  const header: Header = {
    settings: settingsOf(model),
    paused: clock.paused,
    remainder: clock.remainder,
    checksum: scene.checksum(),
    userData: sendsUserData ? writeUserData(model) : undefined,
  };
  const parts: Uint8Array[] = [];
  const texts = [stringify(header), writeContents(simulation, parts)];
  return seal(describeBackend(model.backend), [...parts, ...texts.map((text) => new TextEncoder().encode(text))]);
}

function settingsOf({ settings, unitsPerMeter, motion }: Model): PhysicsSettings {
  const { velocityIterations, positionIterations, gravity, ...others } = settings;
  const solver = { velocityIterations, positionIterations };
  return { ...others, solver, unitsPerMeter, gravity: gravity.toPlain(), interpolation: motion.interpolation };
}

function writeContents(simulation: Simulation, parts: Uint8Array[]): string {
  const { states, engine } = Snapshot.open(simulation.snapshots.save(), 'snapshot');
  const host = states.get('addOns')?.objects as AddOnHost['objects'] | undefined;
  const addOns = host?.attachments.splice(0).map(({ type, options }) => ({ type, options })) ?? [];
  const contents: Contents = { states, engine: engine as SavedState, addOns };
  try {
    return encode(contents, parts, simulation);
  } catch (cause) {
    const where = `${messageOf(cause)} at ${Reflect.get(cause as object, 'path')}`;
    const message = `${simulation.model.backend.name} keeps state that is not plain data (${where}): tell its author`;
    throw new PhysicsError('unsupported', message, { cause });
  }
}
