export { createCharacter, findCharacter, listCharacters } from './create.js';
export type * from './types.js';
