'use client';

export { Character, type CharacterProps } from './character.js';
