// Only the looks. Nothing here knows about physics.
import type { Sprite } from './sprite.js';

export const TILE = 40;
const [WIDTH, HEIGHT] = [800, 450];
const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const context = canvas.getContext('2d') as CanvasRenderingContext2D;
Object.assign(canvas, { width: WIDTH, height: HEIGHT }).style.imageRendering = 'pixelated';

function fill(color: string, x: number, y: number, width: number, height: number): void {
  context.fillStyle = color;
  context.fillRect(x, y, width, height);
}

export function draw(sprites: Iterable<Sprite>, level: readonly string[], facing: number, time: number): void {
  drawSky(time);
  for (const sprite of sprites) {
    const { x, y } = placeOf(sprite);
    context.translate(Math.round(x), Math.round(y));
    if (sprite.kind === 'hero') drawHero(facing);
    else if (sprite.kind === 'coin') drawCoin(time);
    else if (sprite.kind === 'ferry') drawPlanks(-48, -8, 96, 16);
    else drawLevel(level);
    context.resetTransform();
  }
}

function placeOf(sprite: Sprite): { x: number; y: number } {
  const { x, y } = sprite.drawAt ?? sprite;
  const origin = sprite.parent ? placeOf(sprite.parent) : { x: 0, y: 0 };
  return { x: origin.x + x, y: origin.y + y };
}

function drawSky(time: number): void {
  const bands = ['#4f9be8', '#5ea9ee', '#70b7f2', '#86c6f5', '#a0d5f7', '#bde4f8'];
  for (const [i, color] of bands.entries()) fill(color, 0, i * 56, WIDTH, HEIGHT);
  for (let i = 0; i < 5; i++) {
    const [x, y] = [Math.round(((i * 197 + time * (4 + i)) % 920) - 100), 64 + ((i * 53) % 130)];
    fill('#eaf6ff', x, y, 88, 12);
    fill('#eaf6ff', x + 12, y - 10, 56, 10);
    fill('#eaf6ff', x + 24, y - 18, 28, 8);
  }
  for (let x = 0; x < WIDTH; x += 8) {
    fill('#8dbfdc', x, 4 * Math.round(68 + 9 * Math.sin(x / 70) + 4 * Math.sin(x / 29)), 8, HEIGHT);
    fill('#6aa9b8', x, 4 * Math.round(84 + 6 * Math.sin(x / 95 + 2)), 8, HEIGHT);
    fill('#2f6fb5', x, 2 * Math.round(205 + Math.sin(x / 14 + 2 * time)), 8, HEIGHT);
  }
}

function drawLevel(rows: readonly string[]): void {
  for (const [row, marks] of rows.entries()) {
    for (const [column, mark] of [...marks].entries()) {
      const [x, y] = [column * TILE, row * TILE];
      if (mark === '-') drawPlanks(x, y, TILE, 10);
      if (mark !== '#') continue;
      fill('#7d5139', x, y, TILE, TILE);
      for (const i of [0, 1, 2]) fill('#66402d', x + ((column * 7 + i * 13) % 36), y + 14 + 9 * i, 4, 4);
      if (rows[row - 1]?.[column] !== '#') fill('#5fbd4f', x, y, TILE, 7);
    }
  }
}

function drawPlanks(x: number, y: number, width: number, height: number): void {
  fill('#8f4d22', x, y, width, height);
  for (let i = 0; i < width; i += 8) fill('#e39b4c', x + i + 1, y, 6, height - 4);
}

function drawCoin(time: number): void {
  context.scale(0.3 + 0.7 * Math.abs(Math.cos(3 * time)), 1);
  fill('#c98410', -8, -5, 16, 10);
  fill('#c98410', -5, -8, 10, 16);
  fill('#ffd83d', -6, -6, 12, 12);
  fill('#fff6bd', -3, -4, 3, 8);
}

function drawHero(facing: number): void {
  context.scale(facing, 1);
  fill('#e5484d', -12, -12, 24, 24);
  fill('#e5484d', -10, -16, 20, 4);
  fill('#b5303f', -12, 6, 24, 6);
  for (const x of [-10, 3]) fill('#40243a', x, 12, 8, 4);
  for (const x of [-3, 5]) {
    fill('#fff', x, -9, 6, 8);
    fill('#40243a', x + 3, -7, 3, 5);
  }
}
