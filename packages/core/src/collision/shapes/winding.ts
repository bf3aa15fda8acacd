import type { SurfaceForm } from './cooked.js';

/** By indices, which the scaled copies of a mesh share. */
const cache = new WeakMap<Uint32Array, Uint32Array>();

/**
 * A two-sided mesh's triangles, each once and wound as its neighbours are. Exporters repeat a triangle for its back, and
 * an engine takes a repeat or a change of winding for a sharp edge.
 */
export function consistentTriangles({ vertices, indices }: SurfaceForm): Uint32Array {
  const triangles = cache.get(indices) ?? rewind(vertices, indices);
  cache.set(indices, triangles);
  return triangles;
}

function rewind(vertices: Float64Array, indices: Uint32Array): Uint32Array {
  // Adding 0 turns -0 into 0.
  const welded = firstEqual(new Int32Array(new Float32Array(vertices).map((value) => value + 0).buffer), 3);
  const corners = indices.map((index) => welded[index]);
  const edges = new Int32Array(2 * corners.length);
  const sorted = new Int32Array(corners.length);
  for (let at = 0; at < corners.length; at++) {
    const [a, b, c] = [corners[at], corners[after(at)], corners[after(after(at))]];
    edges[2 * at] = Math.min(a, b);
    edges[2 * at + 1] = Math.max(a, b);
    sorted[at - (at % 3) + +(a > b) + +(a > c)] = a;
  }
  const originals = firstEqual(sorted, 3);
  const isOriginal = (at: number): boolean => originals[Math.floor(at / 3)] === Math.floor(at / 3);

  // By the corner that an edge starts at: the same edge in the next triangle. Negative unless exactly two share it.
  const twins = new Int32Array(corners.length).fill(-1);
  firstEqual(edges, 2).forEach((first, at) => {
    if (first === at || !isOriginal(at)) return;
    const other = twins[first];
    if (other >= 0) twins[other] = -1;
    twins[first] = other === -1 ? at : -2;
    if (other === -1) twins[at] = first;
  });

  const result = indices.slice();
  /** By triangle: 1 to keep its winding, -1 to reverse it, and 0 until it is reached. */
  const signs = new Int8Array(originals.length);
  for (let seed = 0; seed < signs.length; seed++) {
    if (signs[seed]) continue;
    signs[seed] = 1;
    for (let open = [seed], triangle = open.pop(); triangle !== undefined; triangle = open.pop()) {
      if (signs[triangle] < 0) result.subarray(3 * triangle, 3 * triangle + 3).reverse();
      for (let at = 3 * triangle; at < 3 * triangle + 3; at++) {
        const next = Math.floor(twins[at] / 3);
        if (next < 0 || signs[next]) continue;
        signs[next] = corners[twins[at]] === corners[at] ? -signs[triangle] : signs[triangle];
        open.push(next);
      }
    }
  }
  return result.filter((_, at) => isOriginal(at));
}

/** The next corner of the same triangle. */
function after(corner: number): number {
  return corner % 3 < 2 ? corner + 1 : corner - 2;
}

/** For each row of `width` numbers, the first row that equals it. A `Map` holds too few keys for the largest meshes. */
function firstEqual(rows: Int32Array, width: number): Int32Array {
  const firsts = new Int32Array(rows.length / width);
  const table = new Int32Array(2 * firsts.length).fill(-1);
  return firsts.map((_, row) => {
    let hash = 0;
    for (let k = 0; k < width; k++) hash = Math.imul(hash ^ (hash >>> 15) ^ rows[width * row + k], 0x9e3779b1);
    for (let at = Math.floor(((hash >>> 0) / 0x100000000) * table.length); ; at = (at + 1) % table.length) {
      if (table[at] < 0) table[at] = row;
      let k = 0;
      while (k < width && rows[width * table[at] + k] === rows[width * row + k]) k++;
      if (k === width) return table[at];
    }
  });
}
