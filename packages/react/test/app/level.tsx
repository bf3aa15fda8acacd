import { Shapes } from '@anyphys/core';
import { Body, InstancedBodies, Joint, objectOf, useScene, useStep } from '@anyphys/react';
import { Character } from '@anyphys/react/character';
import { Vehicle, Wheel } from '@anyphys/react/vehicle';
import { useEffect, useRef, useState } from 'react';
import { game } from './game.js';

const WHEELS = [1.3, -1.3].flatMap((x) => [-0.8, 0.8].map((z) => [x, -0.3, z]));

/** One of everything, which makes seven bodies. All come to rest. */
export function Level({ onHit, hasCrate }) {
  const scene = useScene();
  const hero = useRef(null);
  const [round, setRound] = useState(0);
  useEffect(() => {
    game.nextRound = () => setRound(round + 1);
    game.round = round;
    if (game.scenes.at(-1)?.deref() !== scene) game.scenes.push(new WeakRef(scene));
    game.bodies.push(
      ...scene.bodies.flatMap((body) => [body, objectOf(body) ?? body]).map((kept) => new WeakRef(kept)),
    );
  });
  useStep(() => hero.current?.walk([0, 0, 0]));
  return (
    <group key={round}>
      <Body type="static" position={[0, -0.5, 0]} shape={Shapes.box(50, 1, 50)} />
      {hasCrate && <Crate onHit={onHit} />}
      <Body position={[3, 2, 0]} shape={Shapes.sphere(0.2)}>
        <Joint type="distance" anchor={[0, 1, 0]} />
      </Body>
      <InstancedBodies instances={[{ position: [-3, 1, 0] }, { position: [-5, 1, 0] }]}>
        <boxGeometry />
      </InstancedBodies>
      <Character ref={hero} radius={0.3} height={1} position={[5, 1, 0]} />
      <Vehicle shape={Shapes.box(4, 0.6, 1.8)} mass={1000} position={[0, 0.7, -8]}>
        {WHEELS.map((position) => (
          <Wheel key={position.join()} position={position} radius={0.35} />
        ))}
      </Vehicle>
    </group>
  );
}

function Crate({ onHit }) {
  useEffect(() => {
    game.crate.current.applyImpulse([0, 1, 0]);
    game.launchSpeed = game.crate.current.getLinearVelocity().y;
  }, []);
  return (
    <Body ref={game.crate} mass={1} position={[0, 2, 0]} onHit={onHit} onClick={() => game.clicks++}>
      <mesh>
        <boxGeometry args={[1, 1, 1]} />
        <meshNormalMaterial />
      </mesh>
    </Body>
  );
}
