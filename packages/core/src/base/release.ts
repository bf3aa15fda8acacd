/** The build replaces this with the version and a hash of the source, since two commits can share a version. */
export const RELEASE: string = 'unbuilt';
