import type { BufferGeometry } from 'three';
import { expected } from './checks.js';

/** Vertices in one place become one, so that triangles split for normals or UVs share their edges again. */
export function readTriangles(geometry: BufferGeometry): { vertices: number[]; indices: number[] } {
  if (!geometry?.isBufferGeometry) expected('geometry', "a BufferGeometry, such as a mesh's geometry", geometry);
  const { index, drawRange } = geometry;
  const { position } = geometry.attributes;
  if (typeof position?.getX !== 'function') expected('geometry.attributes.position', 'a buffer attribute', position);
  const end = Math.min((index ?? position).count, drawRange.start + drawRange.count);
  const vertices: number[] = [];
  const indices: number[] = [];
  const byPlace = new Map<string, number>();
  const weld = (source: number): number => {
    if (!(source < position.count)) expected('each of geometry.index', `below ${position.count}`, source);
    const point = [position.getX(source), position.getY(source), position.itemSize > 2 ? position.getZ(source) : 0];
    if (!point.every(Number.isFinite)) expected(`each of geometry's vertices`, 'finite', point.join(', '));
    const place = point.join();
    if (!byPlace.has(place)) byPlace.set(place, vertices.push(...point) / 3 - 1);
    return byPlace.get(place) as number;
  };
  const welded = new Int32Array(position.count).fill(-1);
  for (let corner = drawRange.start; corner < end; corner++) {
    const source = index ? index.getX(corner) : corner;
    if (!(welded[source] >= 0)) welded[source] = weld(source);
    indices.push(welded[source]);
  }
  return { vertices, indices };
}
