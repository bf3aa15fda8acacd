import { Shapes } from '@anyphys/core';

export const LAYERS = ['default', 'red', 'green', 'blue'];
const JUNK = [
  Number.NaN,
  Infinity,
  -Infinity,
  -1,
  0,
  1e30,
  1e-30,
  1e12,
  null,
  undefined,
  'red?',
  '2',
  {},
  [],
  [Number.NaN, 0],
  true,
];

/** Arguments in the range that games use, in a scene of the given dimensions and scale. */
export function valuesFor({ dimensions, unitsPerMeter: meter, backend }, dice) {
  const { between, pick, chance, some, below } = dice;
  const has = (feature) => backend.capabilities.features.includes(feature);
  const length = (low, high) => between(low, high) * meter;
  const vector = (reach) => [length(-reach, reach), length(-reach, reach), length(-reach, reach)];
  const place = () => [length(-3, 3), length(0, 4), length(-1.5, 1.5)];
  const unit = () => [between(-1, 1), between(-1, 1), between(-1, 1)];
  const rotation = () => (!has('rotation') ? 0 : chance(0.5) ? between(-4, 4) : [...unit(), between(0.1, 1)]);
  const layers = () => pick([pick(LAYERS), [pick(LAYERS), pick(LAYERS)], 1 << below(32), below(16), -1]);
  const filter = (odds) => some(odds, { layer: layers, collidesWith: layers, group: () => below(7) - 3 });

  const solids = {
    box: () => Shapes.box(length(0.2, 2), length(0.2, 2), length(0.2, 2)),
    sphere: () => Shapes.sphere(length(0.1, 1)),
    capsule: () => Shapes.capsule(length(0.1, 0.5), length(0.1, 1.5)),
    convexMesh: () => Shapes.convexMesh(Array.from({ length: 5 + below(12) }, () => vector(0.8)).flat()),
    compound: () =>
      Shapes.compound(
        [0, 1].map(() => ({ shape: chance(0.3) ? solid() : solids.box(), offset: vector(0.5), rotation: rotation() })),
      ),
    ...(dimensions === 3 && { cylinder: () => Shapes.cylinder(length(0.2, 0.8), length(0.2, 1.5)) }),
  };
  const hollows =
    dimensions === 2
      ? {
          tiles: () => {
            const slope = [0, 1, 1].map((x, corner) => [x * meter, corner === 2 ? meter : 0]);
            const tiles = { 2: { oneWay: [0, 1] }, 3: { polygon: has('rotation') ? slope : [] } };
            const cells = Array.from({ length: 3 * 18 }, () => below(4));
            return Shapes.tiles(cells, { columns: 18, size: meter, tiles });
          },
          chain: () =>
            Shapes.chain(
              [-3, -1, 1, 3].map((x) => [x * meter, length(-0.5, 0.5)]),
              { loop: chance(0.2) },
            ),
        }
      : {
          triangleMesh: () =>
            Shapes.triangleMesh(
              [-2, 0, -2, -2, 0, 2, 2, 0, 2, 2, 0.3, -2].map((n) => n * meter),
              [0, 1, 2, 0, 2, 3],
            ),
          heightfield: () =>
            Shapes.heightfield(
              Array.from({ length: 12 }, () => length(0, 0.5)),
              3,
              4,
              { x: 5 * meter, z: 4 * meter },
            ),
        };
  const offered = (makers) => Object.keys(makers).filter((type) => backend.capabilities.shapes.includes(type));
  const solid = () => solids[pick(offered(solids))]();
  const shape = () => (chance(0.15) && offered(hollows).length > 0 ? hollows[pick(offered(hollows))]() : solid());
  const material = (odds) =>
    some(odds, {
      friction: () => between(0, 1.5),
      restitution: () => between(0, 1),
      frictionCombine: () => pick(['average', 'min', 'max', 'multiply', 'geometric', null]),
      restitutionCombine: () => pick(['average', 'min', 'max', 'multiply', null]),
      density: () => pick([0, 1, 5, 50]),
      surfaceVelocity: () => vector(3),
    });
  const lock = () => pick([true, false, { x: chance(0.5), y: chance(0.5), z: chance(0.5) }]);
  const type = () => pick(['dynamic', 'dynamic', 'dynamic', 'kinematic', 'static']);

  const collider = () => ({
    shape: shape(),
    ...some(0.5, { offset: () => vector(0.7), rotation }),
    ...some(0.15, { sensor: () => true, oneWay: unit }),
    ...material(0.1),
    ...filter(0.15),
  });
  const body = () => ({
    type: type(),
    position: place(),
    ...(chance(0.7) ? { shape: shape() } : { colliders: Array.from({ length: below(4) }, collider) }),
    ...some(0.3, { rotation, linearVelocity: () => vector(4), angularVelocity: rotationRate }),
    ...some(0.07, {
      sensor: () => true,
      mass: () => between(0.1, 50),
      centerOfMass: () => vector(0.3),
      inertia: () => [0, 1, 2].map(() => pick([0, between(0.1, 3) * meter ** 2])),
      gravityScale: () => between(-1, 2),
      linearDamping: () => between(0, 5),
      angularDamping: () => between(0, 5),
      fixedRotation: lock,
      ccd: () => true,
      canSleep: () => false,
      sleeping: () => true,
      enabled: () => false,
      canCollide: () => false,
      reportContacts: () => true,
    }),
    ...material(0.1),
    ...filter(0.15),
  });
  const rotationRate = () => (has('rotation') ? unit().map((n) => n * 5) : 0);

  const limits = (scale) => ({ min: between(-1, 0.3) * scale, max: between(0.3, 1) * scale });
  const motor = () => ({
    ...(chance(0.5)
      ? { velocity: between(-2, 2) }
      : { position: between(-1, 1), stiffness: between(1, 99), damping: between(0, 9) }),
    ...some(0.7, { maxForce: () => length(0, 100) }),
  });
  const rotationMotor = () => ({ rotation: [...unit(), 1], stiffness: between(1, 99), damping: between(0, 9) });
  const axis = (scale) => () => some(0.5, { limits: () => limits(scale), motor });
  const jointKinds = {
    fixed: () => ({}),
    hinge: axis(1),
    slider: axis(meter),
    ball: () => some(0.5, { swing: () => between(0.1, 2), twist: () => limits(1), motor: rotationMotor }),
    wheel: () => some(0.5, { limits: () => limits(meter), motor: () => ({ velocity: between(-9, 9), maxForce: 50 }) }),
    distance: () => some(0.5, { limits: () => ({ min: length(0, 1), max: length(1, 4) }), anchorB: place }),
    spring: () => ({
      stiffness: between(1, 200),
      ...some(0.5, { damping: () => between(0, 5), restLength: () => length(0, 2) }),
    }),
    target: () => some(0.5, { frequency: () => between(1, 10), maxForce: () => length(1, 999) }),
    sixDof: () => ({
      axes: some(0.4, { x: axis(meter), y: axis(meter), z: axis(meter), rx: axis(1), ry: axis(1), rz: axis(1) }),
    }),
  };
  const joint = () => {
    const kind = pick(Object.keys(jointKinds));
    const extras = some(0.3, {
      anchor: place,
      axis: unit,
      collideConnected: () => true,
      breakForce: () => length(1, 99),
    });
    return { type: kind, ...jointKinds[kind](), ...extras };
  };

  /** The value with one part of it, at any depth, replaced by something that a game should not pass. */
  const spoil = (value) => {
    const isPlain = Array.isArray(value) || (value?.constructor === Object && !Object.isFrozen(value));
    const keys = isPlain ? Object.keys(value) : [];
    if (keys.length === 0 || chance(0.15)) return pick(JUNK);
    const key = !Array.isArray(value) && chance(0.1) ? 'colour' : pick(keys);
    return Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: spoil(value[key]) });
  };

  return {
    length,
    vector,
    place,
    unit,
    rotation,
    rotationRate,
    layers,
    filter,
    solid,
    shape,
    lock,
    type,
    collider,
    body,
    limits,
    motor,
    joint,
    spoil,
  };
}
