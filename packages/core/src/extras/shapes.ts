export * from '../collision/shapes/factories.js';
export { piecesOfTiles, tiles } from './tiles/tiles.js';
