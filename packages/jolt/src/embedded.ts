// `#jolt-loaders` outside Node. In Node it is the file that scripts/embed-loaders.mjs writes.

/** A build's loader as a data URL, for a server that is bundled and deployed without its node_modules. */
export const embeddedLoader: ((build: string) => Promise<string>) | undefined = undefined;
