import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { measureJson, syntaxErrorLine, withoutNestedValues } from './scan.js';

it.each([
  ['a missing comma', '[\n1\n2]', 3],
  ['a comma at the end', '{\r\n"a": 1,\r\n}\r\n', 3],
  ['a bare word, with CR alone between lines', '[\r\rheal]', 3],
  ['a comment', '{\n// why\n"a": 1}', 2],
  ['a string left open', '[\n"a,\n"b"]', 2],
  ['a bad escape', '[\n\n"C:\\maps"]', 3],
  ['the wrong bracket', '{"a": [\n1\n}\n}', 3],
  ['a second value', '{}\n\n{}', 3],
  ['an early end', '{\n"a": [1,\n\n\n', 2],
  ['nothing', '', 1],
  ['a million open brackets', `\n${'['.repeat(1e6)}`, 2],
])('finds the line of %s', (_, text, line) => expect(syntaxErrorLine(text)).toBe(line));

it('finds a fault exactly when JSON.parse does', () => {
  const parses = (text) => {
    try {
      JSON.parse(text);
      return true;
    } catch {
      return false;
    }
  };
  const put = fc.string({ unit: fc.constantFrom(...'[]{}",:\\ \n\t\u00a0-+.01eu'.split('')), maxLength: 2 });
  const property = fc.property(fc.jsonValue({ maxDepth: 3 }), fc.nat(), fc.nat(2), put, (value, place, cut, added) => {
    const whole = JSON.stringify(value, null, 1);
    const at = place % whole.length;
    const text = whole.slice(0, at) + added + whole.slice(at + cut);
    expect(syntaxErrorLine(whole)).toBeUndefined();
    expect(syntaxErrorLine(text) === undefined).toBe(parses(text));
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

it('measures a text without counting the punctuation in its strings', () => {
  const text = String.raw`{"a":"[,:\"{","b\\":[1,{"c":2}],"d":[`;
  expect(measureJson(text)).toEqual({ depth: 3, mostKeys: 3, containers: 4, unclosed: 2, commas: 3 });
});

it('leaves nested values out, and stops at the length given', () => {
  const text = '{"a":["]",{}],"b":"{"}';
  expect(withoutNestedValues(text, 100)).toBe('{"a":null,"b":"{"}');
  expect(withoutNestedValues(text, 3)).toBe('{"a');
});
