// docs/reference/api.md against the declarations that are built.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { readPublicTypes } from './public-types.js';
import { root } from './run.js';

const declared = readPublicTypes();
const page = readFileSync(join(root, 'docs/reference/api.md'), 'utf8');
const sections = page.split(/^## /m);

const spans = (text) => Array.from(text.matchAll(/`(.+?)`/g), ([, span]) => span);
const nameOf = (span) => span.split('(')[0];

/** The rows of the tables under one heading, each as the code spans of its cells. */
const rowsOf = (text, heading) =>
  text
    .split('\n\n')
    .filter((block) => block.startsWith(`| ${heading} `))
    .flatMap((table) => table.trim().split('\n').slice(2))
    .map((row) => row.split('|').slice(1, -1).map(spans));

const typesIn = (text) => rowsOf(text, 'Type').flatMap(([names, , members]) => names.map((name) => [name, members]));

describe.each(
  sections.filter((text) => /^rollstep(?!\/internal)/.test(text)).map((text) => [text.split('\n')[0], text]),
)('the API page on %s', (paths, text) => {
  const exported = Object.assign({}, ...paths.split(', ').map((path) => declared[path]));
  // Two paths may export one name, so a section's own types come first.
  const listed = new Map([...typesIn(page), ...typesIn(text)]);
  const listedMembers = (name) =>
    listed.get(name).flatMap((member) => (listed.has(member) ? listedMembers(member) : member));
  const namesWhere = (test) => Object.keys(exported).filter((name) => test(exported[name]));
  const [values, types] = ['Export', 'Type'].map((heading) => rowsOf(text, heading).flatMap(([names]) => names));

  it('lists every export, and nothing else', () => {
    expect(new Set(values.map(nameOf))).toEqual(new Set(namesWhere(({ isValue }) => isValue)));
    expect(new Set(types)).toEqual(
      new Set(namesWhere(({ isValue }) => !isValue).filter((name) => name !== 'ErrorCode')),
    );
  });

  it('gives each function its parameters, by name or by their keys', () => {
    for (const call of values.filter((span) => span.includes('('))) {
      const written = call.slice(call.indexOf('(')).match(/\{.*?\}|\w+/g);
      const real = exported[nameOf(call)].parameters.map(
        ({ name, members }, at) => new Set(written[at]?.startsWith('{') ? members : [name]),
      );
      expect(
        written.map((parameter) => new Set(parameter.match(/\w+/g))),
        call,
      ).toEqual(real);
    }
  });

  it('gives each type its members', () => {
    const withMembers = types.filter((name) => exported[name].isInterface || listed.get(name).length > 0);
    for (const name of withMembers.filter((type) => type !== 'Game')) {
      expect(new Set(listedMembers(name)), name).toEqual(new Set(exported[name].members));
    }
  });
});

it('the API page has every public path', () => {
  const paths = sections.flatMap(
    (text) =>
      text
        .split('\n')[0]
        .match(/^rollstep.*/)?.[0]
        .split(', ') ?? [],
  );
  expect(new Set(paths)).toEqual(new Set([...Object.keys(declared), 'rollstep/internal']));
});

it("the API page has a game's members", () => {
  const members = rowsOf(page, 'On a `Game`').flatMap(([names]) => names.map(nameOf));
  expect(new Set(members)).toEqual(new Set(declared.rollstep.Game.members));
});

it('the API page has the error codes', () => {
  const [, codes] = page.match(/`ErrorCode`:(.*?)\./s);
  expect(new Set(spans(codes))).toEqual(new Set(declared.rollstep.ErrorCode.members));
});

it.each(Object.keys(declared))('each export of %s has a doc comment', (path) => {
  expect(Object.keys(declared[path]).filter((name) => !declared[path][name].doc)).toEqual([]);
});
