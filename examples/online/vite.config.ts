import { defineConfig, type ViteDevServer } from 'vite';
import { WebSocketServer } from 'ws';
import { Relay } from './relay.js';

/** Serves the relay beside the page. A page of any other site is turned away. */
function serveRelay({ httpServer }: ViteDevServer): void {
  const relay = new Relay();
  const sockets = new WebSocketServer({ noServer: true, maxPayload: 16 << 20 });
  httpServer?.on('upgrade', (request, socket, head) => {
    if (request.url !== '/relay') return;
    const port = request.socket.localPort;
    if (![`http://127.0.0.1:${port}`, `http://localhost:${port}`].includes(request.headers.origin)) socket.destroy();
    else sockets.handleUpgrade(request, socket, head, (peer) => relay.accept(peer));
  });
}

export default defineConfig({
  server: { host: '127.0.0.1' },
  plugins: [{ name: 'relay', configureServer: serveRelay }],
});
