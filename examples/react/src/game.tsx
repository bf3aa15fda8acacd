import { jolt as engine } from '@anyphys/jolt'; // or physx, havok, rapier
import { Body, Physics } from '@anyphys/react';
import { Canvas, type ThreeEvent } from '@react-three/fiber';
import { Suspense, useState } from 'react';

export function Game() {
  const [hits, setHits] = useState(0);
  return (
    <>
      <p>
        Running on {engine.name}. Click the floor to drop a box. Hits: {hits}
      </p>
      <Canvas shadows="percentage" camera={{ position: [0, 5, 10], fov: 50 }}>
        <ambientLight />
        <directionalLight position={[3, 10, 5]} intensity={2} castShadow />
        <Suspense>
          <Physics backend={engine}>
            <Level onHit={() => setHits((count) => count + 1)} />
          </Physics>
        </Suspense>
      </Canvas>
    </>
  );
}

function Level({ onHit }: { onHit(): void }) {
  const [crates, setCrates] = useState([3, 5, 7].map((y, id) => ({ id, x: 0, y, z: 0 })));

  function dropCrate(event: ThreeEvent<PointerEvent>) {
    event.stopPropagation();
    const { x, y, z } = event.point;
    setCrates([...crates, { id: crates.length, x, y: y + 4, z }]);
  }

  return (
    <>
      <Body type="static" position={[0, -0.5, 0]} onPointerDown={dropCrate}>
        <mesh receiveShadow>
          <boxGeometry args={[10, 1, 10]} />
          <meshLambertMaterial color="slategray" />
        </mesh>
      </Body>
      {crates.map(({ id, x, y, z }) => (
        <Body key={id} position={[x, y, z]} rotation={[0.3, y, 0.2]} onHit={onHit} onPointerDown={dropCrate}>
          <mesh castShadow receiveShadow>
            <boxGeometry />
            <meshLambertMaterial color="orange" />
          </mesh>
        </Body>
      ))}
    </>
  );
}
