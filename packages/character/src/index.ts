export { createCharacter } from './character.js';
export type { Character, CharacterDesc } from './types.js';
