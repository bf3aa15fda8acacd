import { arcade } from '@anyphys/arcade';
import { box2d } from '@anyphys/box2d';
import { debugLines, loadScene, nullBackend, Shapes, saveScene } from '@anyphys/core';
import fc from 'fast-check';
import { afterEach, describe, expect, it } from 'vitest';

const SLOPE = [
  [0, 0],
  [2, 0],
  [2, 1],
];
const NOTCHED = [...SLOPE, [1, 0.3], [0, 1]];

afterEach(() => {
  arcade.shutdown();
  nullBackend.shutdown();
});

async function createMap(cells, options, desc = {}) {
  const scene = await arcade.createScene({ dimensions: 2 });
  const [map] = scene.createBody({ type: 'static', shape: Shapes.tiles(cells, options), ...desc }).colliders;
  return { scene, map, queries: scene.queries };
}

describe('a description', () => {
  const options = { columns: 2, size: 16 };
  const withTile = (tile) => () => Shapes.tiles([1, 1], { ...options, tiles: { 1: tile } });
  it.each([
    ['cells must be a flat list of whole rows, 2 numbers each', () => Shapes.tiles([1, 1, 1], options)],
    ['cells must be a flat list', () => Shapes.tiles([[1], [1]], options)],
    ['cells must be a flat list', () => Shapes.tiles('eJxjYGBg', options)],
    ["cells[1] is -1, but 0 is empty: add 1 to each value of Tiled's CSV", () => Shapes.tiles([0, -1], options)],
    ['cells[0] must be a whole number', () => Shapes.tiles([0.5, 1], options)],
    ['cells has over 25000000 cells', () => Shapes.tiles({ length: 1e9 }, options)],
    ['columns must be', () => Shapes.tiles([1], { size: 1 })],
    ['size.y must be', () => Shapes.tiles([1, 1], { ...options, size: [1, 0] })],
    ['options has an unknown key "colums"', () => Shapes.tiles([1], { colums: 1, size: 1 })],
    ['tiles must be keyed by values of cells', () => Shapes.tiles([1, 1], { ...options, tiles: { grass: {} } })],
    ['tiles must be a plain object', () => Shapes.tiles([1, 1], { ...options, tiles: new Map() })],
    ['tiles[1] has an unknown key "oneway"', withTile({ oneway: [0, 1] })],
    ['tiles[1].polygon[1] is outside its cell', withTile({ polygon: SLOPE.map(([x, y]) => [16 * x, 16 * y]) })],
    ['tiles[1].polygon is a speck', withTile({ polygon: SLOPE.map(([x, y]) => [x / 2, y]) })],
    ['children[0].shape is a tile map', () => Shapes.compound([{ shape: Shapes.tiles([1, 1], options) }])],
    ['shape is a tile map, which cannot be scaled', () => Shapes.scaled(Shapes.tiles([1, 1], options), 2)],
  ])('is refused with: %s', (message, make) => {
    expect(make).toThrow(message);
  });

  it('is refused on a dynamic body, in 3D, and with slopes on an engine of boxes', async () => {
    const sloped = { columns: 2, size: 2, tiles: { 2: { polygon: SLOPE } } };
    const { scene, map } = await createMap([1, 0], sloped);
    const solid = await nullBackend.createScene();
    expect(() => scene.createBody({ shape: map.shape })).toThrow('would put a tile map on a dynamic body');
    expect(() => solid.createBody({ type: 'static', shape: map.shape })).toThrow('tile map, which is 2D only');
    expect(() => map.setShape(Shapes.tiles([1, 2], sloped))).toThrow('needs convexMesh shapes');
    expect(() => map.setTile(1, 0, 2)).toThrow('value needs convexMesh shapes');
    expect(map.getTile(1, 0)).toBe(0);
  });
});

describe('an edit', () => {
  it("shows in the collider's cells and shape, and leaves the shape's other users alone", async () => {
    const cells = [1, 0, 0, 2];
    const { scene, map } = await createMap(cells, { columns: 2, size: 1 });
    const [twin] = scene.createBody({ type: 'static', shape: map.shape }).colliders;
    map.setTile(1, 0, 2 ** 31 + 5);
    expect([map.getTile(1, 0), twin.getTile(1, 0), map.getTile(-1, 9)]).toEqual([2 ** 31 + 5, 0, 0]);
    expect([map.shape.cells, twin.shape.cells]).toEqual([[1, 2 ** 31 + 5, 0, 2], cells]);
    const loaded = await loadScene(arcade, JSON.stringify(saveScene(scene)));
    expect(loaded.bodies[0].colliders[0].shape).toEqual(map.shape);
  });

  it('is refused outside the map, and on any other shape', async () => {
    const { scene, map } = await createMap([1, 1], { columns: 2, size: 1 });
    expect(() => map.setTile(2, 0, 1)).toThrow('column must be a whole number from 0 to 1');
    expect(() => map.setTile(0, 0.5, 1)).toThrow('row must be');
    expect(() => map.setTile(0, 0, -2)).toThrow('value must be');
    expect(() => scene.createBody({ shape: Shapes.box(1, 1) }).colliders[0].setTile(0, 0, 1)).toThrow('not a tile map');
  });
});

describe('queries', () => {
  it('find it solid inside, also on the lines between cells and chunks', async () => {
    const { queries, map } = await createMap(new Uint8Array(40 * 40).fill(1), { columns: 40, size: 1 });
    for (const origin of [5.5, 5, 16].map((place) => [place, place])) {
      expect(queries.overlapPoint(origin)).toEqual([map]);
      for (const direction of [
        [0, -1],
        [1, 0],
      ])
        expect(queries.castRay({ origin, direction })).toMatchObject({ startedInside: true, distance: 0 });
    }
    expect(queries.castRay({ origin: [16, 50], direction: [0, -1] })).toMatchObject({ distance: 10, normal: { y: 1 } });
  });

  it('list each ledge beside the first solid tile, and tell which is which', async () => {
    const { queries, map } = await createMap([1, 1, 2, 0, 2], {
      columns: 1,
      size: 1,
      tiles: { 2: { oneWay: [0, 3] } },
    });
    const hits = queries.castRayAll({ origin: [0.5, 9], direction: [0, -1] });
    expect(hits.map(({ child }) => [child, map.getOneWay(child)?.y])).toEqual([
      [4, 1],
      [2, 1],
      [1, undefined],
    ]);
  });

  it('agree with a compound that has a child for each cell', async () => {
    const scene = await box2d.createScene();
    const [columns, rows] = [21, 18];
    const kinds = [undefined, Shapes.boundsOf([0, 0, 0, 2, 1, 1]), Shapes.polygon(SLOPE), Shapes.polygon(NOTCHED)];
    const tiles = { 2: { polygon: SLOPE }, 3: { polygon: NOTCHED } };
    const pose = { type: 'static', position: [-20, -9], rotation: 0.2 };
    const values = fc.sample(fc.constantFrom(0, 0, 0, 0, 0, 0, 1, 1, 2, 3), { seed: 1, numRuns: columns * rows });
    const map = scene.createBody({
      ...pose,
      shape: Shapes.tiles(new Uint8Array(values.length), { columns, size: [2, 1], tiles }),
    });
    const filled = [...values.keys()].filter((cell) => values[cell]);
    const children = filled.map((cell) => {
      const [column, row] = [cell % columns, Math.floor(cell / columns)];
      map.colliders[0].setTile(column, row, values[cell]);
      return { shape: kinds[values[cell]], offset: [2 * column, row] };
    });
    const twin = scene.createBody({ ...pose, shape: Shapes.compound(children) });
    const place = fc.noBias(fc.integer({ min: -25e3, max: 25e3 }).map((value) => value / 997));
    const property = fc.property(place, place, place, (x, y, angle) => {
      const ray = { origin: [x, y], direction: [Math.cos(angle), Math.sin(angle)] };
      const shape = Shapes.circle(0.3);
      const [ofMap, ofTwin] = [twin, map].map((exclude) => ({
        ray: scene.queries.castRay({ ...ray, exclude }),
        sweep: scene.queries.castShape({ ...ray, shape, exclude })?.distance,
        overlaps: scene.queries.overlapShape({ shape, position: [x, y], exclude }).length,
      }));
      expect(ofMap.overlaps).toBe(ofTwin.overlaps);
      expect(ofMap.sweep ?? -1).toBeCloseTo(ofTwin.sweep ?? -1, 4);
      expect(ofMap.ray?.distance ?? -1).toBeCloseTo(ofTwin.ray?.distance ?? -1, 6);
      expect(ofMap.ray?.child).toBe(filled[ofTwin.ray?.child]);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
    scene.dispose();
  });
});

it('is drawn as its joined pieces', async () => {
  const { scene, map } = await createMap([1, 2, 1, 1, 1, 1, 0, 0, 1], { columns: 3, size: 2 });
  expect(Shapes.piecesOfTiles(map.shape)).toEqual([
    { shape: { type: 'box', size: [6, 4, 1] }, offset: { x: 3, y: 2, z: 0 } },
    { shape: { type: 'box', size: [2, 2, 1] }, offset: { x: 5, y: 5, z: 0 } },
  ]);
  expect(debugLines(scene).positions).toHaveLength(2 * 4 * 2 * 3);
});
