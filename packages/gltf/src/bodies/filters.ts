// Collision systems become layers. A collider in no system is on the default layer, which every filter lets through,
// so that the bodies which a game adds can stand on an imported level.
import type { PhysicsSettings } from '@anyphys/core';
import { type Field, quote } from '../base/field.js';
import type { Warnings } from '../base/warnings.js';
import type { ColliderPlan } from './plans.js';

/** Besides the default one. */
const MAX_LAYERS = 31;

interface Filter {
  readonly systems: ReadonlySet<string>;
  readonly only: ReadonlySet<string> | undefined;
  readonly except: ReadonlySet<string>;
}

/** Sets each collider's `layer` and `collidesWith`, and gives the settings that go with them. */
export function applyFilters(list: Field, colliders: readonly ColliderPlan[], warnings: Warnings): PhysicsSettings {
  const filters = new Map<number | undefined, Filter>();
  for (const { filter } of colliders) {
    if (filter && !filters.has(filter.integer())) filters.set(filter.integer(), readFilter(filter.lookUp(list)));
  }
  const groups = groupSystems([...filters.values()]);
  const names = layerNames(groups.map(([system]) => system));
  const layers = new Map(groups.flatMap((group, index) => group.map((system) => [system, names[index]])));

  for (const { node, json, filter: reference } of colliders) {
    const filter = filters.get(reference?.integer());
    if (!filter) continue;
    const homeless = [...filter.systems].find((system) => !layers.has(system));
    if (homeless !== undefined) {
      warnings.about(node)(`no filter can exclude its system ${quote(homeless)}, as all 32 layers are taken`);
    }
    const own = new Set(Array.from(filter.systems, (system) => layers.get(system) ?? 'default'));
    if (own.size > 0) json.layer = [...own];
    const accepted = groups.map(([system]) => accepts(filter, system));
    if (filter.only) {
      json.collidesWith = filter.only.size > 0 ? ['default', ...names.filter((_, index) => accepted[index])] : 0;
    } else if (accepted.includes(false)) {
      // A mask, unlike a list of names, also covers the layers that a game adds later.
      json.collidesWith = accepted.reduce(
        (mask, isIn, index) => (isIn ? mask : mask - ((2 << index) >>> 0)),
        0xffff_ffff,
      );
    }
  }
  return names.length > 0 ? { layers: { names } } : {};
}

function readFilter(json: Field): Filter {
  const read = (key: string): Set<string> => new Set(Array.from(json.get(key).items(), (name) => name.string()));
  return {
    systems: read('collisionSystems'),
    only: json.get('collideWithSystems').exists ? read('collideWithSystems') : undefined,
    except: read('notCollideWithSystems'),
  };
}

function accepts({ only, except }: Filter, system: string): boolean {
  return (only?.has(system) ?? true) && !except.has(system);
}

/** The systems of each layer. If there are too many for one each, those that every filter treats alike share one. */
function groupSystems(filters: readonly Filter[]): string[][] {
  const systems = new Set(filters.flatMap((filter) => [...filter.systems]));
  // A system with no members may be meant for another file, or for the game's own bodies.
  const mentioned = new Set([...systems, ...filters.flatMap(({ only = [], except }) => [...only, ...except])]);
  for (const set of [mentioned, systems]) if (set.size <= MAX_LAYERS) return Array.from(set, (system) => [system]);

  const treatment = new Map(Array.from(systems, (system) => [system, '']));
  for (const [index, { only = [], except }] of filters.entries()) {
    for (const [mark, list] of Object.entries({ '+': only, '-': except })) {
      for (const system of list) if (systems.has(system)) treatment.set(system, treatment.get(system) + mark + index);
    }
  }
  const groups = new Map<string, string[]>();
  for (const [system, key] of treatment) groups.get(key)?.push(system) ?? groups.set(key, [system]);
  return [...groups.values()].slice(0, MAX_LAYERS);
}

/** A layer has its system's name, unless that is one which a scene keeps for itself or refuses. */
function layerNames(systems: readonly string[]): string[] {
  const taken = new Set(['', 'default', ...systems]);
  return systems.map((system) => {
    if (system !== '' && system !== 'default') return system;
    let name = system;
    while (taken.has(name)) name += '_';
    return name;
  });
}
