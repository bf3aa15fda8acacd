import { parse } from 'devalue';
import { Scene } from '../../api/scene/scene.js';
import { describe } from '../../base/checks/values.js';
import { messageOf, PhysicsError } from '../../base/errors.js';
import type { PhysicsAPI, PhysicsScene } from '../../model/public/handles.js';
import { requireFeature } from '../../model/support.js';
import { Backend, describeBackend } from '../../simulation/backend.js';
import type { Simulation } from '../../simulation/simulation.js';
import { Snapshot } from '../../simulation/snapshot.js';
import { addOnTypes } from '../add-ons/define.js';
import { AddOnHost } from '../add-ons/host.js';
import { TileMaps } from '../tiles/system.js';
import { supportTiles } from '../tiles/tiles.js';
import { decode } from './codecs.js';
import { refuseBytes, unseal } from './envelope.js';
import type { Contents, Header } from './types.js';
import { readUserData } from './user-data.js';

/**
 * Makes a scene that continues bit for bit from what `serializeScene` gave, with the same ids and step count. Rejects
 * with `invalid-file` if the bytes are damaged, or from another release, backend or build. They become the engine's
 * memory, so take them only from a server or host that you trust.
 */
export async function deserializeScene(backend: PhysicsAPI, bytes: Uint8Array | ArrayBuffer): Promise<PhysicsScene> {
  Backend.of(backend, 'backend');
  const { sender, readParts } = unseal(bytes);
  await backend.preload();
  const receiver = describeBackend(backend);
  if (sender !== receiver) {
    const fix = "run one release on all peers, and name the build in the backend's factory";
    refuseBytes(`have the fingerprint "${sender.slice(0, 200)}", but this peer's is "${receiver}": ${fix}`);
  }
  requireFeature(backend, 'exactRollback', 'deserializeScene');
  let scene: PhysicsScene | undefined;
  try {
    const parts = readParts();
    const [header, contents] = parts.splice(-2).map((part) => new TextDecoder().decode(part));
    const { settings, paused, remainder, checksum, userData } = parse(header) as Header;
    scene = await backend.createScene(settings);
    const simulation = Scene.simulationOf(scene);
    supportTiles();
    restore(simulation, decode(contents, parts, simulation) as Contents, userData);
    Object.assign(simulation.clock, { paused, remainder });
    if (scene.checksum() !== checksum) refuseBytes("give a scene unlike the sender's: run the same add-ons on both");
    return scene;
  } catch (error) {
    scene?.dispose();
    if (error instanceof PhysicsError && error.code !== 'engine-fault') throw error;
    return refuseBytes(`could not be read (${messageOf(error)}): take them only from serializeScene`, error);
  }
}

function restore(simulation: Simulation, { states, engine, addOns }: Contents, userData: string | undefined): void {
  const { scene, model, snapshots } = simulation;
  const types = addOns.map(({ type }) => addOnTypes.get(type) ?? refuseType(type));
  const snapshot = snapshots.save();
  Object.assign(Snapshot.open(snapshot, 'snapshot'), { states, engine });
  if (states.has('tileMaps')) TileMaps.in(simulation);
  snapshots.restore(snapshot);
  if (userData) readUserData(model, userData);
  if (addOns.length === 0) return;
  // Add-ons need their bodies. The second restore gives them their state, and undoes whatever their set-up woke.
  for (const [i, { options }] of addOns.entries()) types[i].attach(scene, options);
  Object.assign(states.get('addOns')?.objects ?? {}, { attachments: AddOnHost.of(simulation).list() });
  snapshots.restore(snapshot);
}

function refuseType(type: string): never {
  refuseBytes(`hold the add-on ${describe(type)}, which no defineAddOn has named: import its module first`);
}
