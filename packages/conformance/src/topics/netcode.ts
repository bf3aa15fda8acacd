import type { ContactEvent, PhysicsScene, PhysicsSnapshot } from '@anyphys/core';
import { type Context, check, topic } from '../harness/case.js';
import { fillArena } from '../support/arena.js';
import { expectAbove, expectEqual } from '../support/expect.js';
import { all, EXACT_ROLLBACK, HINGES, RODS } from '../support/needs.js';
import { logEverything } from '../support/recording.js';
import { CUBE } from '../support/shapes.js';

const FRAMES = 1000;
const LONGEST_DELAY = 8;

/** What the other player does in a frame that has input. */
type Input = (scene: PhysicsScene, frame: number) => void;

const hasInput = (frame: number): boolean => frame % 5 === 0;
const arrival = (frame: number): number => frame + ((frame / 5) % (LONGEST_DELAY + 1));

const spawnAndKick: Input = (scene, frame) => {
  const boxes = scene.bodies.filter(({ type }) => type === 'dynamic');
  const box = boxes[frame % boxes.length];
  if (frame % 55 === 0) scene.createBody({ shape: CUBE, position: [Math.sin(frame), 6] });
  else if (frame % 55 === 25) box.dispose();
  else box.applyImpulse([-Math.sign(box.getPosition().x) * 2, 5]);
};

const alsoJoin: Input = (scene, frame) => {
  spawnAndKick(scene, frame);
  if (frame % 35 !== 0) return;
  const [bodyA, bodyB] = scene.bodies.filter(({ type }) => type === 'dynamic').slice(frame % 9);
  if (scene.joints.length >= 3) scene.joints[0].dispose();
  if (frame % 2) scene.createJoint({ type: 'distance', bodyA, bodyB });
  else scene.createJoint({ type: 'hinge', bodyA, bodyB, motor: { velocity: 1, maxForce: 5 } });
};

async function createPeer({ sceneWithFloor }: Context, input: Input) {
  const scene = await sceneWithFloor({}, { maxBodies: 64 });
  fillArena(scene);
  // A joint can whip a box round faster than an engine allows, which both peers must do alike.
  scene.on('warning', () => {});
  const [log, history] = [logEverything(scene), [] as string[]];
  const advance = (frame: number, withInput: boolean): void => {
    log.length = 0;
    if (withInput) input(scene, frame);
    scene.step();
    history[frame] = `${scene.checksum()} ${log}`;
  };
  return { scene, history, advance };
}

/** The host has every input on time. The guest plays on without it, and rolls back when it comes. */
async function expectAgreement(context: Context, input: Input): Promise<void> {
  const [host, guest] = [await createPeer(context, input), await createPeer(context, input)];
  const ring: PhysicsSnapshot[] = [];
  for (let now = 0; now < FRAMES + LONGEST_DELAY; now++) {
    host.advance(now, hasInput(now));
    let frame = Math.max(0, now - LONGEST_DELAY);
    while (frame < now && !(hasInput(frame) && arrival(frame) === now)) frame++;
    if (frame < now) guest.scene.restore(ring[frame % (LONGEST_DELAY + 1)]);
    for (; frame <= now; frame++) {
      const slot = frame % (LONGEST_DELAY + 1);
      ring[slot] = guest.scene.snapshot(ring[slot]);
      guest.advance(frame, hasInput(frame) && arrival(frame) <= now);
    }
  }
  for (let frame = 0; frame < FRAMES; frame++) expectEqual(guest.history[frame], host.history[frame], `frame ${frame}`);
  const eventful = host.history.filter((entry) => entry.includes('Enter'));
  expectAbove(eventful.length, 100, 'the number of frames with an enter');
}

/** For each step: the impulses that are read before it, or else heard in it. */
async function impulsesInPile({ sceneWithFloor }: Context, rollsBack: boolean): Promise<string[]> {
  const scene = await sceneWithFloor();
  const boxes = [4, 3, 2, 1].flatMap((count, row) =>
    Array.from({ length: count }, (_, i) =>
      scene.createBody({ shape: CUBE, position: [1.05 * i + 0.52 * row, 0.6 + 1.2 * row], canSleep: false }),
    ),
  );
  let impulses: number[] = [];
  const note = ({ impulse }: ContactEvent): unknown => impulses.push(impulse);
  scene.on('contactEnter', note);
  return Array.from({ length: 90 }, (_, step) => {
    if (step === 60) scene.on('contactStay', note);
    if (rollsBack) {
      const snapshot = scene.snapshot();
      boxes[step % boxes.length].setPosition([9, 9]);
      scene.step();
      scene.restore(snapshot);
    }
    impulses = [];
    for (const box of boxes) box.getContacts().forEach(note);
    scene.step();
    return impulses.join();
  });
}

export const netcode = topic('netcode', [
  check('two scenes agree for 1,000 frames, though inputs reach one up to 8 frames late', EXACT_ROLLBACK, (context) =>
    expectAgreement(context, spawnAndKick),
  ),

  check('they agree when the inputs also make and dispose joints', all(EXACT_ROLLBACK, HINGES, RODS), (context) =>
    expectAgreement(context, alsoJoin),
  ),

  check(
    'a pile tells the same impulses, to the bit, however often it is rolled back',
    EXACT_ROLLBACK,
    async (context) => {
      const [straight, rolled] = [await impulsesInPile(context, false), await impulsesInPile(context, true)];
      for (const [step, line] of straight.entries()) expectEqual(rolled[step], line, `the impulses of step ${step}`);
      expectAbove(new Set(straight).size, 10, 'the number of different steps');
    },
  ),
]);
