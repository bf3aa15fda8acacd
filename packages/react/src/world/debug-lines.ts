import { PhysicsLines } from '@anyphys/three';
import { useFrame } from '@react-three/fiber';
import { createElement, type ReactNode, useEffect, useState } from 'react';
import { useScene } from './hooks.js';

/** After the scene's update. */
const PRIORITY = -1;

export function DebugLines(): ReactNode {
  const scene = useScene();
  const [lines] = useState(() => new PhysicsLines(scene));
  useFrame(() => scene.disposed || lines.update(), PRIORITY);
  useEffect(() => () => lines.dispose(), [lines]);
  return createElement('primitive', { object: lines });
}
