// Serves a built page of packages/web: its HTML, its script and its styles.
import { readFileSync } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';

/** The page may load and reach its own server only, and runs no script that is written into its markup. */
const POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'";

const escapeHtml = (text: string): string => text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** Returns a listener that answers a request for the page's files, and answers any other request with 404. */
export function pageListener(
  page: 'dev' | 'table',
  title: string,
): (request: IncomingMessage, response: ServerResponse) => void {
  const built = (ending: string): Buffer => readFileSync(new URL(`../dist/pages/${page}.${ending}`, import.meta.url));
  const html = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(title)}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="page.css">
<script type="module" src="page.js"></script>
<div id="root"></div>
</html>
`;
  const files = new Map<string, [type: string, body: string | Buffer]>([
    ['/', ['text/html', html]],
    ['/page.js', ['text/javascript', built('js')]],
    ['/page.css', ['text/css', built('css')]],
  ]);
  return (request, response) => {
    const file = files.get(request.url!.split('?')[0]!);
    const [type, body] = file ?? ['text/plain', 'There is no such page.\n'];
    response.writeHead(file ? 200 : 404, {
      'content-type': `${type}; charset=utf-8`,
      'content-security-policy': POLICY,
      'x-content-type-options': 'nosniff',
      'cache-control': 'no-cache',
    });
    response.end(body);
  };
}
