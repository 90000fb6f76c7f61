// Answers the requests that are not the host's: those for the page, and for what its lobby needs to know of the game.
import type { RequestListener } from 'node:http';
import type { Game } from 'rollstep';
import { pageListener } from '../pages.js';
import type { About } from './protocol.js';

/** Returns the listener for a game whose `choices` are the settings that players may choose. */
export function siteListener({ id, config }: Game, choices: readonly string[]): RequestListener {
  const page = pageListener('table', id);
  const defaults = new Map(Object.entries(config ?? {}));
  const about: About = { id, settings: [...new Set(choices)].map((name) => ({ name, value: defaults.get(name) })) };
  return (request, response) => {
    if (request.url !== '/game.json') return page(request, response);
    response.writeHead(200, { 'content-type': 'application/json', 'cache-control': 'no-cache' });
    response.end(JSON.stringify(about));
  };
}
