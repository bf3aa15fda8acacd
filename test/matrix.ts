/**
 * Set by `npm run test:matrix`, which repeats the whole conformance suite wherever it can run. Otherwise each backend
 * runs it once in Node and once in a browser, and the other places run a sample.
 */
export const FULL_MATRIX = Boolean(process.env.ANYPHYS_MATRIX);
