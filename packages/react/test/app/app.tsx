import { rapier } from '@anyphys/rapier';
import { Physics } from '@anyphys/react';
import { Canvas, flushSync, useFrame } from '@react-three/fiber';
import { Profiler, StrictMode, Suspense, useEffect, useState } from 'react';
import { flushSync as flushDom } from 'react-dom';
import { game } from './game.js';
import { Level } from './level.js';

/** It shows nothing until a test calls `game.show`. */
export function App() {
  const [options, setOptions] = useState({});
  useEffect(() => void Object.assign(game, { show: setOptions }), []);
  const { level, frameloop, unmounts } = options;
  return (
    <StrictMode>
      {!options.closed && (
        <Canvas frameloop={frameloop} camera={{ position: [0, 0.5, 4] }} gl={{ antialias: false }}>
          <StrictMode>
            <Profiler id="game" onRender={() => game.commits++}>
              <FrameCounter />
              {level && <Game unmounts={unmounts} close={() => flushDom(() => setOptions({ closed: true }))} />}
            </Profiler>
          </StrictMode>
        </Canvas>
      )}
    </StrictMode>
  );
}

function FrameCounter() {
  useFrame(() => game.frames++);
}

/** `unmounts` names what goes, at once, when the crate hits the floor. */
function Game({ unmounts, close }) {
  const [gone, setGone] = useState();
  const onHit = () => (unmounts === 'canvas' ? close() : unmounts && flushSync(() => setGone(unmounts)));
  return (
    <Suspense>
      {gone !== 'physics' && (
        <Physics backend={rapier} debug>
          <Level onHit={onHit} hasCrate={gone !== 'body'} />
        </Physics>
      )}
    </Suspense>
  );
}
