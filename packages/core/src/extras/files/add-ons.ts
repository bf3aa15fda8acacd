import { checkKeys, suggest } from '../../base/checks/names.js';
import { checkObject, checkString, describe, invalid } from '../../base/checks/values.js';
import type { Simulation } from '../../simulation/simulation.js';
import { addOnTypes } from '../add-ons/define.js';
import { AddOnHost } from '../add-ons/host.js';
import type { Handle } from '../add-ons/options.js';
import { checkState, packState, StateReader } from '../add-ons/state.js';
import type { AddOnState } from '../add-ons/types.js';
import type { DataReader } from './data-reader.js';
import type { DataWriter } from './data-writer.js';
import type { SceneDocument } from './document.js';
import type { AddOnJson } from './types.js';

const KEYS = new Set(['type', 'options', 'state']);

export function describeAddOns(
  simulation: Simulation,
  isSaved: (handle: Handle) => boolean,
  data: DataWriter,
): AddOnJson[] {
  const attachments = AddOnHost.find(simulation)?.list() ?? [];
  return attachments
    .filter(({ handles }) => handles.every(isSaved))
    .map(({ type, options, instance: { state } }) => {
      const json: AddOnJson = { type };
      data.write(json, 'options', options);
      if (!state) return json;
      json.state = {};
      for (const key of checkState(type, state)) {
        data.write(json.state, key, state[key]);
        // A state cannot hold null, so that can stand for undefined and for a body that is not saved.
        json.state[key] ??= null;
      }
      return json;
    });
}

export function applyAddOns({ scene }: Simulation, document: SceneDocument, data: DataReader): void {
  document.each('addOns', (json) => {
    const type = checkString(checkKeys(json, 'desc', KEYS).type, 'type');
    const addOn = addOnTypes.get(type) ?? refuseType(type);
    const instance = addOn.attach(scene, data.read(json.options, 'options'));
    if (json.state === undefined) return;
    const state = instance.state ?? {};
    checkKeys(checkObject(json.state, 'state'), 'state', new Set(Object.keys(state)));
    const entries = Object.entries(json.state).map(([key, item]) => [
      key,
      data.read(item, `state.${key}`) ?? undefined,
    ]);
    const saved: AddOnState = Object.fromEntries(entries);
    const packed = { values: [], bodies: [] };
    packState(type, saved, Object.keys(saved), packed);
    new StateReader(packed).read(state, Object.keys(saved));
    instance.afterRestore?.();
  });
}

function refuseType(type: string): never {
  const likely = addOnTypes.size > 0 ? suggest(type, [...addOnTypes.keys()]) : '';
  const fix = likely.endsWith('?') ? likely : 'import the module that defines it before loading';
  invalid('type', `is ${describe(type)}, which no defineAddOn has named: ${fix}`);
}
