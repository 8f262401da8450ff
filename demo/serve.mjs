// Serves a folder on a free loopback port, prints its URL, and ends when its input closes.
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import path from 'node:path';

const TYPES = { '.html': 'text/html', '.css': 'text/css', '.js': 'text/javascript' };
const folder = process.argv[2];

const server = createServer(async (request, response) => {
  const name = path.basename(request.url) || 'index.html';
  const type = TYPES[path.extname(name)];
  const body = type && (await readFile(path.join(folder, name)).catch(() => undefined));
  if (!body) return response.writeHead(404).end();
  response.writeHead(200, { 'content-type': type, 'cache-control': 'no-store' }).end(body);
});
server.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}/`));
process.stdin.resume().on('close', () => process.exit());
