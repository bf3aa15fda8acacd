import { Shapes } from '@anyphys/core';
import { rapier } from '@anyphys/rapier';
import { ragdollFromSkeleton } from '@anyphys/three';
import { Bone, BufferGeometry, Float32BufferAttribute, Group, Skeleton, SkinnedMesh, Vector3 } from 'three';
import { expect, it, onTestFinished } from 'vitest';

/** In centimetres, facing +Z: a name, its parent, where it starts, its length down and its radius. */
const BONES = [
  ['Hips', null, [0, 100, 0], -50, 14],
  ...[10, -10].flatMap((x) => {
    const side = x > 0 ? 'Left' : 'Right';
    return [
      [`${side}UpLeg`, 'Hips', [x, 90, 0], 40, 7],
      [`${side}Leg`, `${side}UpLeg`, [x, 50, 0], 45, 5],
      [`${side}Toe`, `${side}Leg`, [x, 5, 0], 3, 2],
    ];
  }),
];

async function setUp() {
  const [bones, positions, indices] = [{}, [], []];
  const model = new Group();
  for (const [index, [name, parent, from, length, radius]] of BONES.entries()) {
    const bone = Object.assign(new Bone(), { name });
    bone.position.set(...from);
    bone.rotation.set(index, 1, 0);
    (bones[parent] ?? model).attach(bone);
    bones[name] = bone;
    for (let k = 0; k < 16; k++) {
      const angle = (k * Math.PI) / 4;
      positions.push(from[0] + radius * Math.cos(angle), from[1] - length * (k >> 3), radius * Math.sin(angle));
      indices.push(index, 0, 0, 0);
    }
  }
  const geometry = new BufferGeometry();
  geometry.setAttribute('position', new Float32BufferAttribute(positions, 3));
  geometry.setAttribute('skinIndex', new Float32BufferAttribute(indices, 4));
  geometry.setAttribute(
    'skinWeight',
    new Float32BufferAttribute(
      indices.map((_, i) => +(i % 4 === 0)),
      4,
    ),
  );
  const mesh = new SkinnedMesh(geometry);
  model.add(mesh).updateMatrixWorld(true);
  mesh.bind(new Skeleton(Object.values(bones)));
  model.scale.setScalar(0.01);
  model.position.set(3, 1, 0);
  model.rotation.y = Math.PI / 2;
  const scene = await rapier.createScene();
  onTestFinished(() => scene.dispose());
  scene.createBody({ type: 'static', shape: Shapes.box(50, 1, 50), position: [0, -0.5, 0] });
  return { scene, model, mesh, bones };
}

it('fits capsules to a scaled and turned model, with knees that bend backwards', async () => {
  const { scene, mesh } = await setUp();
  const { ragdoll } = ragdollFromSkeleton(scene, mesh, { mass: 50 });
  expect(ragdoll.bodies.map(({ name }) => name)).toEqual(['Hips', 'LeftUpLeg', 'RightUpLeg', 'LeftLeg', 'RightLeg']);
  const shin = ragdoll.getBody('LeftLeg');
  expect(shin.getAabb().min.y).toBeCloseTo(1.02, 3);
  expect(shin.colliders[0].shape.radius).toBeCloseTo(0.05, 3);
  scene.setGravity([0, 0, 0]);
  ragdoll.joints.find(({ name }) => name === 'LeftLeg').setMotor({ velocity: 1 });
  scene.step();
  expect(shin.getAngularVelocity().z).toBeLessThan(0);
  expect(() => ragdollFromSkeleton(scene, mesh, { bones: { Tail: {} } })).toThrow('Tail');
  expect(() => ragdollFromSkeleton(scene, new Group())).toThrow('mesh');
});

it('takes the velocity of the animation, and then carries the bones', async () => {
  const { scene, model, mesh, bones } = await setUp();
  const bound = ragdollFromSkeleton(scene, mesh);
  model.position.x += 0.1;
  bound.match(0.05);
  expect(bound.ragdoll.bodies[0].getLinearVelocity().x).toBeCloseTo(2, 4);
  for (let step = 0; step < 180; step++) scene.step();
  bound.updateBones();
  for (const body of bound.ragdoll.bodies) {
    expect(bones[body.name].getWorldPosition(new Vector3()).distanceTo(body.getPosition())).toBeLessThan(0.025);
    expect(body.getPosition().y).toBeLessThan(0.6);
  }
});

it('goes back to a pose that the animation does not write again', async () => {
  const { scene, mesh, bones } = await setUp();
  const bound = ragdollFromSkeleton(scene, mesh);
  const start = bones.LeftLeg.getWorldPosition(new Vector3());
  for (let step = 0; step < 180; step++) {
    bound.follow(step < 20 ? 0 : 1);
    scene.step();
    bound.updateBones();
  }
  expect(bones.LeftLeg.getWorldPosition(new Vector3()).distanceTo(start)).toBeLessThan(0.01);
});
