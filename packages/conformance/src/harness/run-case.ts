import type { PhysicsAPI } from '@anyphys/core';
import { findGaps } from './capabilities.js';
import type { Case } from './case.js';
import { withContext } from './context.js';

/** Throws if the case fails. Returns why it was skipped, or nothing if it passed. */
export async function runCase(
  backend: PhysicsAPI,
  { needs, dimensions, run }: Case,
  peers: readonly PhysicsAPI[] = [],
): Promise<string | undefined> {
  const gapsOf = ({ capabilities }: PhysicsAPI) => findGaps(capabilities, { ...needs, dimensions });
  const gaps = gapsOf(backend);
  const ablePeers = peers.filter((peer) => gapsOf(peer).length === 0);
  await withContext(backend, dimensions, ablePeers.length > 0 ? ablePeers : [backend], async (context) => {
    if (gaps.length === 0) return run(context);
    for (const gap of gaps) await gap.expectRefused(context);
  });
  return gaps.length > 0 ? `${backend.name} does not declare ${gaps.map((gap) => gap.name).join(', ')}` : undefined;
}
