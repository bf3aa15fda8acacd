import { box2d } from '@anyphys/box2d';
import type { BodyDef, ContactOutput, Driver, JointDef, PartDef } from '@anyphys/core/driver';
import { describe, expect, it } from 'vitest';
import { runConformance } from '../src/index.js';
import { type Changes, override, wrap } from './wrap.js';

const nothing = () => {};

function inBodies(members: (bodies: Driver['bodies']) => Partial<Driver['bodies']>): Changes {
  return { driver: ({ bodies }) => ({ bodies: override(bodies, members(bodies)) }) };
}

function inContacts(members: (contacts: ContactOutput) => Partial<ContactOutput>): Changes {
  return {
    driver: (driver) => ({
      step: (dt, output) =>
        driver.step(dt, override(output, { contacts: override(output.contacts, members(output.contacts)) })),
    }),
  };
}

function withBodies(change: (body: BodyDef) => Partial<BodyDef>) {
  return inBodies((bodies) => ({
    add: (body, ...rest) => bodies.add({ ...body, ...change(body) }, ...rest),
    update: (body) => bodies.update({ ...body, ...change(body) }),
  }));
}

function withParts(change: (part: PartDef) => Partial<PartDef>) {
  return inBodies((bodies) => ({
    add(body, pose, parts, awake) {
      const changed = parts.map((part) => ({ ...part, ...change(part) }));
      bodies.add(body, pose, changed, awake);
    },
  }));
}

function withHinges(change: (hinge: Extract<JointDef, { axis: unknown }>) => object): Changes {
  return {
    driver: ({ joints }) => ({
      joints:
        joints &&
        override(joints, { add: (joint) => joints.add('axis' in joint ? { ...joint, ...change(joint) } : joint) }),
    }),
  };
}

/** Each fault, and the start of the name of a case that must catch it. */
const FAULTS: [fault: string, caughtBy: string, changes: Changes][] = [
  ['a mass 5% too high', 'a box has the mass', withBodies(({ mass }) => ({ mass: mass * 1.05 }))],
  ['a lost centre of mass', 'a body turns about', withBodies(() => ({ centerOfMass: { x: 0, y: 0, z: 0 } }))],
  ['no ccd', 'a ccd bullet stops at a thin', withBodies(() => ({ ccd: false }))],
  ['the wrong form of damping', 'linear damping', { spec: { damping: 'explicit' } }],
  [
    'friction 20% too high',
    'a sliding box',
    withParts(({ material }) => ({ material: { ...material, friction: material.friction * 1.2 } })),
  ],
  [
    'no restitution',
    'restitution combines',
    withParts(({ material }) => ({ material: { ...material, restitution: 0 } })),
  ],
  [
    'an ignored combine rule',
    'a sandbag lands dead',
    withParts(({ material }) => ({ material: { ...material, ask: false } })),
  ],
  [
    'gravity 2% too strong',
    'gravity is 9.81',
    { driver: (driver) => ({ setGravity: ({ x, y, z }) => driver.setGravity({ x, y: y * 1.02, z }) }) },
  ],
  ['a lost teleport', 'a teleported static body', inBodies(() => ({ setPose: nothing }))],
  ['a sleeper that never wakes', 'a change of gravity wakes', inBodies(() => ({ setAwake: nothing }))],
  [
    'a platform that jumps instead of moving',
    'a platform led by moveTo',
    inBodies((bodies) => ({ moveKinematic: (id, target) => target && bodies.setPose(id, target) })),
  ],
  [
    'a filter that never changes',
    'setFilter separates',
    { driver: ({ parts }) => ({ parts: override(parts, { refilter: nothing }) }) },
  ],
  ['a lost enter', 'a box that lands and leaves', inContacts(() => ({ reporting: 'off' }))],
  [
    'a normal that points the wrong way',
    'an enter has the point',
    inContacts((contacts) => ({ setNormal: (x, y, z) => contacts.setNormal(-x, -y, -z) })),
  ],
  [
    'velocities left out of the output',
    'approach speed is relative',
    { driver: (driver) => ({ step: (dt, output) => driver.step(dt, override(output, { velocities: null })) }) },
  ],
  [
    'a lost exit',
    'a box that lands and leaves',
    {
      scene(scene) {
        const on = scene.on.bind(scene);
        scene.on = (type, listener) => (type === 'contactExit' ? nothing : on(type, listener));
      },
    },
  ],
  [
    'a stale query',
    'a ray sees every change',
    {
      scene({ queries }) {
        const castRay = queries.castRay.bind(queries);
        const answers = new Map();
        queries.castRay = (ray) => {
          const key = JSON.stringify(ray);
          if (!answers.has(key)) answers.set(key, castRay(ray));
          return answers.get(key);
        };
      },
    },
  ],
  [
    'limits ignored at creation',
    'a level arm settles',
    withHinges(({ axis }) => ({ axis: { ...axis, min: -Infinity, max: Infinity } })),
  ],
  [
    'a motor with no cap',
    "a motor's torque is capped",
    withHinges(({ axis }) => ({ axis: { ...axis, motor: axis.motor && { ...axis.motor, maxForce: Infinity } } })),
  ],
  [
    'a motor that runs backwards',
    'a motor drives',
    withHinges(({ axis }) => ({
      axis: { ...axis, motor: axis.motor && { ...axis.motor, target: -axis.motor.target } },
    })),
  ],
  ['a rollback that only rebuilds', 'a replay from mid-impact', { driver: () => ({ rollback: undefined }) }],
  ['bodies that are never freed', 'creating, querying and disposing', leak()],
];

/** Makes and keeps a spare copy of every removed body, far away. */
function leak(): Changes {
  return inBodies((bodies) => {
    const defs = new Map<number, BodyDef>();
    let spareId = 6000;
    return {
      add(body, ...rest) {
        defs.set(body.id, body);
        bodies.add(body, ...rest);
      },
      remove(id) {
        bodies.remove(id);
        const pose = { position: { x: 0, y: 0, z: 0 }, rotation: { x: 0, y: 0, z: 0, w: 1 } };
        if (spareId < 9000)
          bodies.add({ ...(defs.get(id) as BodyDef), id: spareId++, type: 'static' }, pose, [], false);
      },
    };
  });
}

describe('the suite catches', () => {
  it.each(FAULTS)('%s', async (_, caughtBy, changes) => {
    const filter = ({ name, dimensions }) => dimensions === 2 && name.startsWith(caughtBy);
    const { passed, failed } = await runConformance(wrap(box2d, {}), { filter });
    expect([passed > 0, failed]).toEqual([true, 0]);
    expect(await runConformance(wrap(box2d, changes), { filter })).toMatchObject({ passed: 0, failed: passed });
  });
});
