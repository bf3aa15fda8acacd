import type { BodyType } from '@anyphys/core';
import { Color, type Material, MeshBasicMaterial, MeshLambertMaterial, SRGBColorSpace } from 'three';

/** How a piece is drawn. */
export type MaterialKind = 'scenery' | 'body' | 'sensor';

export const BACKGROUND = new Color('#161b26');
const STATIC = new Color('#3a4358');
const KINEMATIC = new Color('#c9d2e3');
const SENSOR = new Color('#ffe27a');
const ASLEEP = new Color('#4d566b');

/** Darkens a thin line where u or v is 0 or 1. It fades on a body that is only a few pixels across. */
const OUTLINE = `
  vec2 pixel = max(fwidth(vUv), 1e-6);
  vec2 fromEdge = min(vUv, 1.0 - vUv) / pixel;
  float outline = 1.0 - smoothstep(0.4, 1.3, min(fromEdge.x, fromEdge.y));
  diffuseColor.rgb *= 1.0 - 0.6 * outline * clamp(0.08 / min(pixel.x, pixel.y), 0.0, 1.0);`;

/** Lines a metre apart on whatever faces up. They fade before they crowd together. */
const GRID = `
  vec2 cell = max(fwidth(vWorld.xz), 1e-6);
  vec2 fromLine = abs(fract(vWorld.xz - 0.5) - 0.5) / cell;
  vec2 lines = (1.0 - min(fromLine, 1.0)) * (1.0 - smoothstep(0.04, 0.3, cell));
  float facingUp = abs(normalize(cross(dFdx(vWorld), dFdy(vWorld))).y);
  diffuseColor.rgb *= 1.0 + 0.4 * max(lines.x, lines.y) * step(0.5, facingUp);`;

function painted(material: Material, paint: string): Material {
  material.defines = { USE_UV: '' };
  material.customProgramCacheKey = () => paint;
  material.onBeforeCompile = (shader) => {
    const world = 'vWorld = (modelMatrix * instanceMatrix * vec4(position, 1.0)).xyz;';
    const extend = (source: string, chunk: string, code: string): string =>
      `varying vec3 vWorld;\n${source.replace(`#include <${chunk}>`, `$&\n${code}`)}`;
    shader.vertexShader = extend(shader.vertexShader, 'begin_vertex', world);
    shader.fragmentShader = extend(shader.fragmentShader, 'color_fragment', paint);
  };
  return material;
}

const glass = { transparent: true, opacity: 0.2, depthWrite: false };
const flat = painted(new MeshBasicMaterial({ depthTest: false }), OUTLINE);

export const MATERIALS: Record<2 | 3, Record<MaterialKind, Material>> = {
  2: { scenery: flat, body: flat, sensor: new MeshBasicMaterial({ ...glass, depthTest: false }) },
  3: {
    scenery: painted(new MeshLambertMaterial(), GRID),
    body: painted(new MeshLambertMaterial(), OUTLINE),
    sensor: new MeshLambertMaterial(glass),
  },
};

const hsl = { h: 0, s: 0, l: 0 };

/** A dynamic body is a shade of its engine's colour, and the same shade in every pane. */
export function colorFor(
  body: { id: number; type: BodyType; asleep: boolean },
  kind: MaterialKind,
  engine: Color,
  out: Color,
): Color {
  if (kind === 'sensor') return out.copy(SENSOR);
  if (body.type !== 'dynamic') return out.copy(body.type === 'static' ? STATIC : KINEMATIC);
  // Multiples of these two irrationals spread evenly, so neighbours differ.
  const [hue, lightness] = [((body.id * 0.618034) % 1) - 0.5, ((body.id * 0.414214) % 1) - 0.5];
  const { h, s, l } = engine.getHSL(hsl, SRGBColorSpace);
  out.setHSL(h + 0.06 * hue, s, l + 0.16 * lightness, SRGBColorSpace);
  return body.asleep ? out.lerp(ASLEEP, 0.8) : out;
}
