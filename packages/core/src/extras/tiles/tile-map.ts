import { checkInteger, LARGEST } from '../../base/checks/values.js';
import { Hash } from '../../base/hash.js';
import type { Vector } from '../../base/math/vector.js';
import { record, type TilesShape } from '../../collision/shapes/check.js';
import type { CookedShape, PartKey } from '../../collision/shapes/cooked.js';
import type { PhysicsShape } from '../../collision/shapes/types.js';
import type { ColliderRecord, TileMap } from '../../model/records.js';
import { requireShape } from '../../model/support.js';
import { checkValue } from './check.js';
import type { TilePiece } from './chunk.js';
import { type Edits, Grid } from './grid.js';
import { Layer, shapeOfLayer } from './layer.js';
import { TileMaps } from './system.js';

/** Two numbers below this add up exactly. */
const KEYS = 0x10_0000_0000_0000;

const hash = /* @__PURE__ */ new Hash();

export function cookTiles(source: PhysicsShape, checked: TilesShape): CookedShape {
  const { cells, ...layout } = checked;
  let cellSum = 0;
  for (let cell = 0; cell < cells.length; cell++) cellSum = (cellSum + cellKey(cell, cells[cell])) % KEYS;
  const key =
    (cellSum + (hash.clear().addData([layout, cells.length, Object.keys(layout.tiles ?? {})]).long % KEYS)) % KEYS;
  return shapeOfLayer(new Version(new Grid(source, checked), [], key));
}

/** A map's key is a sum over its cells, so that an edit can update it. */
function cellKey(cell: number, value: number): number {
  return value && hash.clear().addWord(cell).addWord(value).long % KEYS;
}

/** A tile map after some edits. It never changes, so it rolls back with the collider's other properties. */
class Version extends Layer implements TileMap {
  readonly key: number;
  /** Reused for each part of it that is wanted. */
  readonly #layer = new Layer(this.grid, this.edits);
  readonly #layerShape = shapeOfLayer(this.#layer);

  constructor(grid: Grid, edits: Edits, key: number) {
    super(grid, edits);
    this.key = key;
  }

  join(collider: ColliderRecord): void {
    TileMaps.of(collider);
  }

  load(collider: ColliderRecord, other: ColliderRecord, lane: number, visit: (proxy: { place: number }) => void): void {
    TileMaps.of(collider).load(collider, other, lane, visit);
  }

  getTile(column: number, row: number): number {
    checkInteger(column, 'column', -LARGEST, LARGEST);
    return this.grid.valueAt(this.edits, column, checkInteger(row, 'row', -LARGEST, LARGEST));
  }

  getOneWay(cell: number): Vector | undefined {
    const { columns, kindOf } = this.grid;
    return kindOf(this.grid.valueAt(this.edits, cell % columns, Math.floor(cell / columns)))?.oneWay;
  }

  setTile(collider: ColliderRecord, column: number, row: number, value: number): void {
    const { grid } = this;
    checkInteger(column, 'column', 0, grid.columns - 1);
    checkInteger(row, 'row', 0, grid.rows - 1);
    const before = grid.valueAt(this.edits, column, row);
    if (checkValue(value, 'value') === before) return;
    const kind = grid.kindOf(value);
    const types = kind?.hulls.length ? (['tiles', 'convexMesh'] as const) : collider.props.shape.types;
    const cell = row * grid.columns + column;
    const key = (((this.key + KEYS - cellKey(cell, before)) % KEYS) + cellKey(cell, value)) % KEYS;
    const shape = editedShape(new Version(grid, grid.edit(this.edits, column, row, value), key), types);
    requireShape(collider.body.context.backend, shape, 'value');
    TileMaps.of(collider).edit(collider, shape, column, row, kind !== grid.kindOf(before));
  }

  shapeFor(collider: ColliderRecord, other: ColliderRecord): CookedShape {
    const { shape, oneWay, sensor } = collider.props;
    const hasLedges = oneWay || this.grid.hasOneWay;
    if (!hasLedges || sensor || other.props.sensor || other.body.props.type !== 'dynamic') return shape;
    this.#layer.select(!!oneWay, TileMaps.of(collider).state.ledges[other.slot], collider.id);
    return this.#layerShape;
  }

  blocks(collider: ColliderRecord, other: ColliderRecord, id: number): boolean {
    const piece = this.find(id);
    return !!piece && (this.shapeFor(collider, other).tiles as Layer).includes(piece);
  }

  shapeOf(piece: number): CookedShape {
    this.#layer.selectOnly(piece);
    return this.#layerShape;
  }

  eachLayer(
    { props }: ColliderRecord,
    origin: Vector,
    direction: Vector,
    halfSize: Vector,
    reach: number,
    visit: (layer: CookedShape) => void,
  ): void {
    const ledges: number[] = [];
    const listLedge = ({ piece }: PartKey): unknown =>
      (props.oneWay || (this.find(piece) as TilePiece).oneWay) && ledges.push(piece);
    if (props.oneWay || this.grid.hasOneWay) this.castAll(origin, direction, halfSize, { reach, visit: listLedge });
    this.#layer.select(!!props.oneWay);
    visit(this.#layerShape);
    for (const piece of ledges) visit(this.shapeOf(piece));
  }
}

/** Its cells are listed only if the game asks for them. */
function editedShape(version: Version, types: CookedShape['types']): CookedShape {
  const { dimensions, pieces, hollow, radius, mass } = version.grid.template;
  let listed: PhysicsShape | undefined;
  const list = (): PhysicsShape => {
    listed ??= listCells(version.grid, version.edits);
    return listed;
  };
  return {
    get source() {
      return list();
    },
    get checked() {
      return list();
    },
    dimensions,
    types,
    pieces,
    tiles: version,
    hollow,
    radius,
    mass,
  };
}

function listCells(grid: Grid, edits: Edits): PhysicsShape {
  const { shape, columns } = grid;
  const cells = Array.from(shape.cells, (_, cell) => grid.valueAt(edits, cell % columns, Math.floor(cell / columns)));
  return record({ ...shape, cells: Object.freeze(cells) }, 0);
}
