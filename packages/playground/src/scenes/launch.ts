import type { SceneSpec } from './spec.js';

/** What `anyphys view` was asked to show. A static copy of the page has the file in public/. */
export interface Launch {
  listening: boolean;
  scene?: SceneSpec;
  /** Why the named scene can no longer be read. */
  error?: string;
  /** The address of the manual, where the page is a part of its site. */
  manual?: string;
}

export async function fetchLaunch(): Promise<Launch> {
  const launch = await (await fetch('launch.json')).json();
  if (launch.scene?.kind !== 'file') return launch;
  const { base64, ...scene } = launch.scene;
  const file = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
  return { ...launch, scene: { ...scene, file } };
}
