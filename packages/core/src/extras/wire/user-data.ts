// `userData` travels as it does in a scene file, but names each handle by its id.

import type { Model } from '../../model/model.js';
import type { RecordTable, TableRecord } from '../../model/record-table.js';
import { DataReader } from '../files/data-reader.js';
import { DataWriter } from '../files/data-writer.js';

type Table = RecordTable<TableRecord<unknown, { userData: unknown }>>;

function tablesOf({ bodies, colliders, joints }: Model): Map<string, Table> {
  return new Map<string, Table>(Object.entries({ body: bodies, collider: colliders, joint: joints }));
}

export function writeUserData(model: Model): string {
  const names = new Map<object, [kind: string, id: number]>();
  for (const [kind, table] of tablesOf(model)) for (const { id, handle } of table.all()) names.set(handle, [kind, id]);
  const writer = new DataWriter((value) => names.get(value));
  const values: Record<string, unknown> = {};
  for (const [handle, name] of names) writer.write(values, name.join(' '), Reflect.get(handle, 'userData'));
  return JSON.stringify([values, writer.shared]);
}

export function readUserData(model: Model, text: string): void {
  const [values, shared] = JSON.parse(text);
  const tables = tablesOf(model);
  const reader = new DataReader(shared, (kind, id) => tables.get(kind)?.find(id as number)?.handle);
  for (const [kind, table] of tables)
    for (const { id, handle } of table.all()) handle.userData = reader.read(values[`${kind} ${id}`], 'userData');
}
