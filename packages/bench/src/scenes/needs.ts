import type { Capabilities, Requirements } from '@anyphys/core';
import type { BackendInfo } from '../backend-info.js';
import { list } from '../report/format.js';
import type { SceneInfo } from './types.js';

/** Says what the backend lacks for the scene, as in 'box2d lacks 3D'. Undefined if nothing is known to be missing. */
export function whyUnsupported(
  { name, capabilities }: BackendInfo,
  { requires }: Pick<SceneInfo, 'requires'>,
): string | undefined {
  const missing = missingCapabilities(capabilities, requires);
  return missing.length > 0 ? `${name} lacks ${list(missing)}` : undefined;
}

function missingCapabilities(capabilities: Capabilities, requires: Requirements): string[] {
  const { dimensions, shapes = [], joints = [], features = [] } = requires;
  // The rest would only repeat that the dimension is missing.
  if (dimensions && !capabilities.dimensions.includes(dimensions)) return [`${dimensions}D`];
  return [
    ...shapes.filter((shape) => !capabilities.shapes.includes(shape)).map((shape) => `${shape} shapes`),
    ...joints.filter((joint) => !capabilities.joints.includes(joint)).map((joint) => `${joint} joints`),
    ...features.filter((feature) => !capabilities.features.includes(feature)),
  ];
}
