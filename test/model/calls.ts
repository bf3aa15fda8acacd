import { debugLines, saveScene } from '@anyphys/core';
import { LAYERS } from './values.js';

const onScene =
  (method, args = () => []) =>
  (play) => ({ target: play.scene, method, args: args(play) });
const onQueries = (method, args) => (play) => ({ target: play.scene.queries, method, args: args(play) });
const onLayers = (method, args) => (play) => ({ target: play.scene.layers, method, args: args(play) });
const on =
  (kind) =>
  (method, args = () => []) =>
  (play) => ({ target: play[kind](), method, args: args(play) });
const onBody = on('body');
const onCollider = on('collider');
const onJoint = on('joint');
const set = (kind, property, value) => (play) => ({ target: play[kind](), property, args: [value(play)] });
const flag =
  (odds) =>
  ({ dice }) =>
    dice.chance(odds);
const scalar =
  (low, high) =>
  ({ dice }) =>
    dice.between(low, high);
const maybe = (play, value) => (play.dice.chance(0.5) ? [value] : []);
const anyAxis = (play) => maybe(play, play.dice.pick(['x', 'y', 'z', 'rx', 'ry', 'rz']));
const ray = ({ any }) => ({ origin: any.place(), direction: any.unit(), maxDistance: any.length(0, 9), sensors: true });
const tools = { debugLines, saveScene };

/** Every synchronous public call, as a weight and a way to pick its receiver and arguments. */
export const CALLS = {
  createBody: [14, onScene('createBody', ({ any }) => [any.body()])],
  disposeBody: [5, onBody('dispose')],
  createJoint: [
    4,
    onScene('createJoint', (play) => [{ ...play.any.joint(), bodyB: play.body(), bodyA: maybe(play, play.body())[0] }]),
  ],
  disposeJoint: [2, onJoint('dispose')],
  addCollider: [3, onBody('addCollider', ({ any }) => [any.collider()])],
  disposeCollider: [2, onCollider('dispose')],

  step: [14, onScene('step', (play) => (play.dice.chance(0.1) ? [play.dice.between(0.002, 0.03)] : []))],
  update: [6, onScene('update', ({ dice }) => [dice.between(0, 0.1)])],
  interpolate: [1, onScene('interpolate', ({ dice }) => [dice.between(0, 1)])],
  paused: [1, (play) => ({ target: play.scene, property: 'paused', args: [play.dice.chance(0.2)] })],
  setGravity: [1, onScene('setGravity', ({ any }) => [[any.length(-2, 2), any.length(-12, 1), 0]])],
  setUnitsPerMeter: [0.3, onScene('setUnitsPerMeter', ({ dice, scale }) => [scale * dice.between(0.7, 1.4)])],
  setPairCollides: [2, onScene('setPairCollides', (play) => [play.body(), play.body(), play.dice.chance(0.4)])],
  setCollides: [2, onLayers('setCollides', ({ dice }) => [dice.pick(LAYERS), dice.pick(LAYERS), dice.chance(0.6)])],
  cook: [0.5, onScene('cook', ({ any }) => [any.shape()])],

  setPosition: [3, onBody('setPosition', ({ any }) => [any.place()])],
  setRotation: [2, onBody('setRotation', ({ any }) => [any.rotation()])],
  moveTo: [3, onBody('moveTo', (play) => [play.any.place(), ...maybe(play, play.any.rotation())])],
  setLinearVelocity: [2, onBody('setLinearVelocity', ({ any, dice }) => [any.vector(dice.pick([0, 3, 3, 900]))])],
  setAngularVelocity: [1, onBody('setAngularVelocity', ({ any }) => [any.rotationRate()])],
  applyForce: [2, onBody('applyForce', (play) => [play.any.vector(50), ...maybe(play, play.any.place())])],
  applyTorque: [1, onBody('applyTorque', ({ any }) => [any.vector(5)])],
  applyImpulse: [2, onBody('applyImpulse', (play) => [play.any.vector(2), ...maybe(play, play.any.place())])],
  applyAngularImpulse: [1, onBody('applyAngularImpulse', ({ any }) => [any.vector(0.5)])],
  wake: [1, onBody('wake')],
  sleep: [3, onBody('sleep')],
  regenerateContacts: [1, onBody('regenerateContacts')],
  type: [3, set('body', 'type', ({ any }) => any.type())],
  mass: [1, set('body', 'mass', scalar(0.1, 50))],
  gravityScale: [1, set('body', 'gravityScale', scalar(-1, 2))],
  linearDamping: [1, set('body', 'linearDamping', scalar(0, 5))],
  angularDamping: [1, set('body', 'angularDamping', scalar(0, 5))],
  fixedRotation: [1, set('body', 'fixedRotation', ({ any }) => any.lock())],
  ccd: [1, set('body', 'ccd', flag(0.5))],
  canSleep: [1, set('body', 'canSleep', flag(0.7))],
  enabled: [3, set('body', 'enabled', flag(0.7))],
  canCollide: [2, set('body', 'canCollide', flag(0.7))],
  reportContacts: [1, set('body', 'reportContacts', flag(0.5))],

  friction: [1, set('collider', 'friction', scalar(0, 1.5))],
  restitution: [1, set('collider', 'restitution', scalar(0, 1))],
  density: [1, set('collider', 'density', scalar(0, 20))],
  surfaceVelocity: [1, set('collider', 'surfaceVelocity', ({ any, dice }) => any.vector(dice.below(4)))],
  setTile: [
    2,
    ({ scene, dice, collider }) => ({
      target: scene.bodies.flatMap((body) => body.colliders).find(({ shape }) => shape.type === 'tiles') ?? collider(),
      method: 'setTile',
      args: [dice.below(5), dice.below(3), dice.below(4)],
    }),
  ],
  sensor: [2, set('collider', 'sensor', flag(0.4))],
  setFilter: [3, onCollider('setFilter', ({ any }) => [any.filter(0.5)])],
  setShape: [2, onCollider('setShape', ({ any }) => [any.shape()])],
  setLocalPose: [1, onCollider('setLocalPose', ({ any }) => [{ position: any.vector(0.5), rotation: any.rotation() }])],

  setLimits: [1, onJoint('setLimits', (play) => [play.dice.chance(0.3) ? null : play.any.limits(1), ...anyAxis(play)])],
  setMotor: [1, onJoint('setMotor', (play) => [play.dice.chance(0.3) ? null : play.any.motor(), ...anyAxis(play)])],
  setTarget: [1, onJoint('setTarget', ({ any }) => [any.place()])],
  collideConnected: [1, set('joint', 'collideConnected', flag(0.5))],

  getValue: [0.5, onJoint('getValue', anyAxis)],
  getReactionForce: [0.5, onJoint('getReactionForce')],
  getContacts: [1, onBody('getContacts')],
  getAabb: [0.5, onBody('getAabb')],
  getMassProperties: [0.5, onBody('getMassProperties')],
  getVelocityAt: [0.5, onBody('getVelocityAt', ({ any }) => [any.place()])],
  getRenderPosition: [0.5, onBody('getRenderPosition')],
  getTriggerEvents: [0.5, onScene('getTriggerEvents', (play) => maybe(play, play.body()))],
  readPoses: [0.3, onScene('readPoses', (play) => [[play.body()], new Float32Array(7)])],
  readRenderMatrices: [0.3, onScene('readRenderMatrices', (play) => [[play.body()], new Float32Array(16)])],
  native: [0.3, onScene('native', (play) => [play.dice.chance(0.5) ? play.body() : play.joint()])],
  stats: [0.2, onScene('stats')],
  castRay: [1, onQueries('castRay', (play) => [{ ...ray(play), predicate: () => play.meddle() }])],
  castShapeAll: [1, onQueries('castShapeAll', (play) => [{ ...ray(play), shape: play.any.solid() }])],
  overlapShape: [1, onQueries('overlapShape', (play) => [{ shape: play.any.solid(), predicate: () => play.meddle() }])],
  nearest: [0.5, onQueries('nearest', (play) => [play.body(), play.body()])],
  closestPoint: [0.5, onQueries('closestPoint', (play) => [play.body(), play.any.place()])],
  debugLines: [0.2, ({ scene }) => ({ target: tools, method: 'debugLines', args: [scene] })],
  saveScene: [0.2, ({ scene }) => ({ target: tools, method: 'saveScene', args: [scene] })],
};
