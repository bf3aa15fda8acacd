import type { Frame } from '@anyphys/inspector/internal';
import { BufferAttribute, BufferGeometry, Group, LineBasicMaterial, LineSegments, Points, PointsMaterial } from 'three';

/** In metres. */
const NORMAL_LENGTH = 0.3;
/** Contacts lie between bodies, so they are drawn over them. */
const ON_TOP = { color: '#ff4d6d', depthTest: false, transparent: true, fog: false };
const DOT = new PointsMaterial({ ...ON_TOP, size: 5, sizeAttenuation: false });
const LINE = new LineBasicMaterial(ON_TOP);

/** A dot at each contact, and a short line along its normal. */
export class ContactMarks {
  readonly #dots = new Points(new BufferGeometry(), DOT);
  readonly #normals = new LineSegments(new BufferGeometry(), LINE);
  readonly object = new Group().add(this.#dots, this.#normals);
  count = 0;
  readonly #byBody = new Map<number, number[]>();

  /** Returns whether anything changed. */
  apply({ removed, contacts, unitsPerMeter }: Frame): boolean {
    let changed = contacts.length > 0;
    for (const id of removed) changed = this.#byBody.delete(id) || changed;
    for (const [id, numbers] of contacts) this.#byBody.set(id, numbers);
    if (changed) this.#rebuild(NORMAL_LENGTH * unitsPerMeter);
    return changed;
  }

  clear(): void {
    this.#byBody.clear();
    this.#rebuild(0);
  }

  #rebuild(length: number): void {
    const numbers = [...this.#byBody.values()].flat();
    // The line points back along the normal, into the body that lists the contact.
    const ends = numbers.map((value, i) => (i % 6 < 3 ? value : numbers[i - 3] - length * value));
    const points = numbers.filter((_, i) => i % 6 < 3);
    this.count = numbers.length / 6;
    setVertices(this.#dots, points);
    setVertices(this.#normals, ends);
  }
}

function setVertices(object: Points | LineSegments, coordinates: number[]): void {
  object.geometry.dispose();
  object.geometry = new BufferGeometry().setAttribute(
    'position',
    new BufferAttribute(new Float32Array(coordinates), 3),
  );
  object.visible = coordinates.length > 0;
}
