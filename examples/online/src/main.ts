import { createBox2d3 } from '@anyphys/box2d3';
import { deserializeScene } from '@anyphys/core';
import { connect } from './connection.js';
import { draw } from './draw.js';
import { createGame, scoreOf } from './game.js';
import { JUMP, LEFT, RIGHT, STEPS_PER_SECOND, type ToPeer } from './protocol.js';
import { Session } from './session.js';

// Any backend will do, as long as every peer runs the same build of it.
const backend = createBox2d3({ build: 'simd' });

const STEP_MS = 1000 / STEPS_PER_SECOND;
const KEYS: Record<string, number> = {
  ArrowLeft: LEFT,
  ArrowRight: RIGHT,
  ArrowUp: JUMP,
  KeyA: LEFT,
  KeyD: RIGHT,
  KeyW: JUMP,
};

const slider = document.querySelector('input') as HTMLInputElement;
const context = document.querySelector('canvas')?.getContext('2d') as CanvasRenderingContext2D;
const show = (id: string, text: string): void => document.getElementById(id)?.replaceChildren(text);

const fresh = await createGame(backend);
let session: Session | undefined;
let seat = 0;
let held = 0;
/** Steps to run ahead, so that an input reaches the relay before its step is confirmed. */
let lead = 2;
let steppedAt = 0;
/** What was confirmed while this peer waited for a scene. */
const backlog: ToPeer[] = [];

const { send } = await connect(() => slider.valueAsNumber, receive);
send({ type: 'join', fingerprint: fresh.fingerprint });
setInterval(() => send({ type: 'ping', time: performance.now() }), 500);

async function receive(message: ToPeer | ArrayBuffer): Promise<void> {
  if (message instanceof ArrayBuffer) {
    fresh.dispose();
    start(new Session(await deserializeScene(backend, message), seat, send));
    for (const missed of backlog.splice(0)) await receive(missed);
    return;
  }
  switch (message.type) {
    case 'welcome':
      seat = message.seat;
      return message.isFirst ? start(new Session(fresh, seat, send)) : show('who', 'Joining…');
    case 'confirmed':
      if (!session) backlog.push(message);
      session?.confirm(message.step, message.inputs, lead);
      steppedAt = performance.now();
      return;
    case 'sceneWanted':
      return session && send(session.serialize());
    case 'compared':
      if (!message.agree) show('desync', `Desync at step ${message.step}`);
      else if (message.peers > 1) show('sync', `${message.peers} peers agree at step ${message.step}`);
      return;
    case 'ping':
      lead = 2 + Math.ceil((performance.now() - message.time) / STEP_MS);
      return;
    case 'closed':
      return show('who', message.reason);
  }
}

function start(started: Session): void {
  const { scene } = started;
  session = started;
  session.setInput(held);
  show('who', `Player ${seat + 1}, from step ${scene.stepCount}`);
  requestAnimationFrame(function frame(): void {
    const { left, right } = scoreOf(scene);
    scene.interpolate(Math.min((performance.now() - steppedAt) / STEP_MS, 1));
    draw(context, scene);
    show('score', `${left} : ${right}`);
    show('rollbacks', `${started.rollbacks} rollbacks`);
    requestAnimationFrame(frame);
  });
}

function hold(input: number): void {
  if (input !== held) session?.setInput(input);
  held = input;
}

for (const type of ['keydown', 'keyup'] as const) {
  addEventListener(type, (event) => {
    const bit = KEYS[event.code];
    if (!bit) return;
    event.preventDefault();
    hold(type === 'keydown' ? held | bit : held & ~bit);
  });
}
addEventListener('blur', () => hold(0));
slider.addEventListener('input', () => show('lag', `${slider.value} ms`));
