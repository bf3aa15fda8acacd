/** Returns a function that gives the gzipped size of the engine files fetched since it was last called. */
export function watchDownloads(): (files: readonly string[]) => Promise<number | null> {
  performance.clearResourceTimings();
  return async (files) => {
    if (files.length === 0) return 0;
    // The build renames an engine's files, so they are known only as what was fetched while it loaded.
    const entries = performance.getEntriesByType('resource') as PerformanceResourceTiming[];
    // One with no body is left from a backend that failed to load.
    const fetched = new Set(entries.filter(({ decodedBodySize }) => decodedBodySize > 0).map(({ name }) => name));
    const urls = [...fetched].filter((url) => url.startsWith(location.origin));
    const sizes = await Promise.all(urls.map(gzippedSize));
    performance.clearResourceTimings();
    return sizes.length > 0 ? sizes.reduce((sum, size) => sum + size) : null;
  };
}

async function gzippedSize(url: string): Promise<number> {
  const { body } = await fetch(url);
  return (await new Response(body?.pipeThrough(new CompressionStream('gzip'))).blob()).size;
}
