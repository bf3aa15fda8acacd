import type { Capabilities, Requirements } from '@anyphys/core';

/** What a backend lacks, in words: '3D', 'hinge joints'. Empty if it has everything. */
export function lacking(capabilities: Capabilities, requires: Requirements): string[] {
  const { dimensions, shapes = [], joints = [], features = [] } = requires;
  // The rest would only repeat that the dimension is missing.
  if (dimensions && !capabilities.dimensions.includes(dimensions)) return [`${dimensions}D`];
  return [
    ...shapes.filter((shape) => !capabilities.shapes.includes(shape)).map((shape) => `${shape} shapes`),
    ...joints.filter((joint) => !capabilities.joints.includes(joint)).map((joint) => `${joint} joints`),
    ...features.filter((feature) => !capabilities.features.includes(feature)),
  ];
}
