// Jolt sizes its pools once, and has no call to enlarge them. Between steps they are plain arrays that nothing else
// points into, so these functions move them to larger blocks. Bodies, joints and cached contacts stay as they are, and
// the sizes are in the heap, so they roll back with it.
import type { Instance } from './instance.js';
import * as layout from './layout.js';
import { scratchFor } from './limits.js';
import type { System } from './system.js';

/** More than Jolt's arrays take for a body's slot, and than its two caches take for a contact. */
const BYTES_PER_SLOT = 40;
const BYTES_PER_CONTACT = 600;
/** Fills what is new in an array. It stands for no body, no node and an empty bucket. */
const NOTHING = 0xff;

/** Makes room for the body with this id, or throws `capacity`. */
export function reserveBody(system: System, id: number): void {
  const { instance } = system;
  const physics = instance.at(system.physics);
  const old = instance.words[physics + layout.BODY_SLOTS];
  if (2 * id + 8 <= old) return;
  const slots = 2 * Math.max(old, id + 4);
  const scratch = scratchFor(slots, instance.words[physics + layout.MAX_CONTACTS]);
  instance.checkRoom(BYTES_PER_SLOT * slots + scratch);
  const { words } = instance;
  const broadPhase = words[physics + layout.BROAD_PHASE] >> 2;
  for (const [field, size] of layout.BODY_ARRAYS) move(instance, physics + field, size * old, size * slots);
  for (const field of layout.BODY_CAPACITIES) words[physics + field] = slots;
  // Each body starts as an island of its own.
  for (let i = old, links = words[physics + layout.ISLAND_LINKS] >> 2; i < slots; i++) words[links + 2 * i] = i;
  move(instance, broadPhase + layout.TRACKING, 12 * old, 12 * slots);
  words.fill(slots, broadPhase + layout.TRACKING - 3, broadPhase + layout.TRACKING);
  const pages = words[broadPhase + layout.NODE_PAGE_COUNT];
  const morePages = Math.ceil((pages * slots) / old);
  move(instance, broadPhase + layout.NODE_PAGES, 4 * pages, 4 * morePages);
  words[broadPhase + layout.NODE_PAGE_COUNT] = morePages;
  resizeScratch(system, scratch);
}

/** Doubles the pools of contacts and pairs, up to `limit` contacts. Returns false if that or the heap allows no more. */
export function growContacts(system: System, limit = Infinity): boolean {
  const { instance } = system;
  const physics = instance.at(system.physics);
  const old = instance.words[physics + layout.MAX_CONTACTS];
  const contacts = Math.min(2 * old, limit);
  const scratch = scratchFor(instance.words[physics + layout.BODY_SLOTS], contacts);
  if (contacts === old || !instance.makeRoom(BYTES_PER_CONTACT * contacts + scratch)) return false;
  const { words } = instance;
  for (const field of layout.CACHES) {
    const cache = physics + field;
    const used = Math.min(words[cache + layout.CACHE_BYTES_USED], words[cache + 1]);
    words[cache + layout.CACHE_BYTES_USED] = used;
    words[cache + 1] *= 2;
    move(instance, cache, used, words[cache + 1], used);
    for (const offset of layout.CACHE_TABLES) {
      const table = cache + offset;
      words[table + 2] *= 2;
      move(instance, table, 4 * words[table + 1], 4 * words[table + 2]);
    }
  }
  words[physics + layout.MAX_CONTACTS] = contacts;
  resizeScratch(system, scratch);
  return true;
}

function resizeScratch({ instance, root }: System, bytes: number): void {
  const block = instance.at(root.GetTempAllocator()) + layout.SCRATCH_BLOCK;
  if (bytes !== instance.words[block + 1]) move(instance, block, 0, bytes, 0);
  instance.words[block + 1] = bytes;
}

/** Points `field` at a new block of `size` bytes. It starts with `kept` of the old one, and is blank up to `filled`. */
function move({ jolt, words }: Instance, field: number, kept: number, size: number, filled = size): void {
  const from = words[field];
  const block = jolt._webidl_malloc(size + 16);
  // Jolt wants a multiple of 16. The word before holds the padding, where a block of its own has the allocator's header.
  const to = (block + 16) & ~15;
  const header = words[(from >> 2) - 1];
  words[(to >> 2) - 1] = to - block;
  words[field] = to;
  new Uint8Array(words.buffer).copyWithin(to, from, from + kept).fill(NOTHING, to + kept, to + filled);
  jolt._webidl_free(header & 2 ? from : from - header);
}
