import type { Capabilities } from '@anyphys/core';
import type { BackendInfo } from '../backend-info.js';
import { count } from './format.js';

export interface CapabilityGroup {
  title: string;
  /** A cell for each backend: a figure, or whether it has the thing. */
  rows: { label: string; cells: (string | boolean)[] }[];
}

/** Everything that at least one of the backends can do. */
export function capabilityTable(backends: readonly BackendInfo[]): CapabilityGroup[] {
  const group = (title: string, of: (capabilities: Capabilities) => readonly string[]): CapabilityGroup => {
    const offers = backends.map(({ capabilities }) => of(capabilities));
    const rows = [...new Set(offers.flat())].map((label) => ({
      label,
      cells: offers.map((has) => has.includes(label)),
    }));
    return { title, rows };
  };
  const limit = (value: number, unit: string): string =>
    Number.isFinite(value) ? `${count(Math.round(value))} ${unit}` : 'none';
  const engine = [
    { label: 'version', cells: backends.map(({ engineVersion }) => engineVersion) },
    { label: 'speed limit', cells: backends.map(({ capabilities }) => limit(capabilities.maxLinearSpeed, 'm/s')) },
    { label: 'spin limit', cells: backends.map(({ capabilities }) => limit(capabilities.maxAngularSpeed, 'rad/s')) },
  ];
  return [
    { title: 'Engine', rows: engine },
    group('Dimensions', ({ dimensions }) => dimensions.map((each) => `${each}D`)),
    group('Shapes', ({ shapes }) => shapes),
    group('Joints', ({ joints }) => joints),
    group('Features', ({ features }) => features),
  ].filter(({ rows }) => rows.length > 0);
}
