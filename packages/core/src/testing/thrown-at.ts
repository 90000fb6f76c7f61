// Finds the line of a game's own code in the stack of an error.
import { messageOf } from '../error.js';

/** A frame's file, line and column, as V8 writes it (`at name (place)` or `at place`) and as others do (`name@place`). */
const FRAME = /^(?:\s+at (?:async )?(?:[^(]*? \((?=.*\)$))?|[^@\s]*@)(.+:\d+:\d+)\)?$/;

/** The folders of rollstep's that a rule calls into, or is called from. */
const ENGINE = /^(?:engine|random|json|testing)\//;

/** The message of an error, with the file and line of the rule that threw it if its stack has them. */
export function messageWithPlace(thrown: unknown): string {
  const place = thrown instanceof Error ? placeOfRule(thrown) : undefined;
  return place === undefined ? messageOf(thrown) : `${messageOf(thrown)}\n  at ${place}`;
}

function placeOfRule(error: Error): string | undefined {
  // Source maps may rename this file, so its folder is read from a stack as well.
  const root = placesIn(new Error('here'))[0]?.replace(/[^/]+\/[^/]+$/, '') ?? '';
  const ownFile = (place: string): string => (place.startsWith(root) ? place.slice(root.length) : '');

  // The frames below the kit's own belong to whoever started the check.
  const places = placesIn(error);
  const kit = places.findIndex((place) => /^testing\/(?!drawn-items)/.test(ownFile(place)));
  const outside = places.slice(0, kit === -1 ? undefined : kit).filter((place) => !ENGINE.test(ownFile(place)));
  // A rule may throw inside a library that it calls, and a game may itself be an installed package.
  return (
    outside.find((place) => !place.includes('/node_modules/')) ??
    outside.find((place) => !/\/node_modules\/(?:immer|zod)\//.test(place))
  );
}

/** The places in a stack, innermost first, as paths with forward slashes. Node's own modules are left out. */
function placesIn({ stack = '', message }: Error): string[] {
  return stack
    .replace(message, '')
    .split('\n')
    .flatMap((line) => FRAME.exec(line)?.[1] ?? [])
    .filter((place) => !place.startsWith('node:'))
    .map((place) => (place.startsWith('file://') ? decodeURI(place.replace(/^file:\/\/(\/(?=\w:))?/, '')) : place))
    .map((place) => place.replaceAll('\\', '/'));
}
