// A codec that is compiled for the shapes of a game's states. shapes.ts explains the method.

import { ARRAY, Codec, INTEGER, OBJECT } from '../codec.js';
import { isBranch, type Miss, quoted, recordFinder, type Shape, specialise } from './shapes.js';

interface Code {
  write(tree: unknown, words: Int32Array): number;
  read(words: Int32Array, start: number): unknown;
}

/**
 * A codec that compiles straight-line code for the shapes that it has met. It writes the same words as the generic
 * `Codec`.
 */
export class CompiledCodec extends Codec {
  private code: Code | undefined;
  private readonly miss: Miss = specialise<Code>(
    (shapes) => this.sourceOf(shapes),
    () => ({ codec: this, generic: this.generic.bind(this) }),
    (code) => (this.code = code),
  );

  override decode(words: Int32Array, start: number): unknown {
    return this.code ? this.code.read(words, start) : super.decode(words, start);
  }

  protected override writeTree(tree: unknown): number {
    return this.code ? this.code.write(tree, this.words) : this.generic(0, tree, 0, 0);
  }

  private generic(shape: number, value: unknown, at: number, depth: number): number {
    const end = this.write(value, at, depth);
    this.miss(shape, value);
    return end;
  }

  private sourceOf(shapes: readonly Shape[]): string {
    const functions = shapes
      .filter(isBranch)
      .map((shape) => recordFinder(shape) + this.writerOf(shape) + this.readerOf(shape));
    return `let cursor = 0;
      function readAny(w) { codec.cursor = cursor; const v = codec.read(w); cursor = codec.cursor; return v; }
      ${functions.join('\n')}
      return {
        write(v, w) { let n = 0; ${write('v', shapes[0]!)} return n; },
        read(w, start) { let x; cursor = start; return ${read(shapes[0]!)}; },
      };`;
  }

  private writerOf({ id, depth, records, items }: Shape): string {
    const cases = records.map(({ keys, fields }, index) => {
      const { number, sorted } = this.layoutOf(keys);
      const writes = sorted.map((key) => write(`f${keys.indexOf(key)}`, fields[keys.indexOf(key)]!));
      return `case ${index}: {
        const ${keys.map((key, at) => `f${at} = v[${quoted(key)}]`).join(', ')};
        if (${keys.map((_, at) => `f${at} === undefined`).join(' || ')}) break;
        w[n++] = ${(number << 3) | OBJECT}; ${writes.join('\n')} return n; }`;
    });
    const array = items
      ? `w[n++] = (v.length << 3) | ${ARRAY}; for (let i = 0; i < v.length; i++) { const x = v[i]; ${write('x', items)} } return n;`
      : '';
    return `function write${id}(v, w, n) {
      if (Array.isArray(v)) { ${array} } else switch (record${id}(v)) { ${cases.join('\n')} }
      return generic(${id}, v, n, ${depth}); }`;
  }

  private readerOf({ id, records, items }: Shape): string {
    const cases = records.map(({ keys, fields }) => {
      const { number, sorted, blank } = this.layoutOf(keys);
      const reads = sorted.map((key, at) => `f${at} = ${read(fields[keys.indexOf(key)]!)}`);
      const members = Object.keys(blank).map((key) => `${quoted(key)}: f${sorted.indexOf(key)}`);
      return `case ${(number << 3) | OBJECT}: { const ${reads.join(', ')}; return { ${members.join(', ')} }; }`;
    });
    const array = items
      ? `if ((word & 7) === ${ARRAY}) { const items = []; for (let i = word >> 3; i > 0; i--) items.push(${read(items)}); return items; }`
      : '';
    return `function read${id}(w) {
      let x; const word = w[cursor++]; switch (word) { ${cases.join('\n')} } ${array}
      cursor--; return readAny(w); }`;
  }
}

/** Returns source code that encodes the variable `name`, whose value is at a position with this shape. */
function write(name: string, shape: Shape): string {
  const object = isBranch(shape)
    ? `write${shape.id}(${name}, w, n)`
    : `generic(${shape.id}, ${name}, n, ${shape.depth})`;
  return `if (typeof ${name} === 'number' && (${name} << 3) >> 3 === ${name}) w[n++] = (${name} << 3) | ${INTEGER};
    else n = typeof ${name} === 'object' && ${name} !== null ? ${object} : codec.write(${name}, n, 0);`;
}

/** Returns source code that decodes the next value, which is at a position with this shape. */
function read(shape: Shape): string {
  return `((x = w[cursor]) & 7) === ${INTEGER} ? (cursor++, x >> 3) : ${isBranch(shape) ? `read${shape.id}` : 'readAny'}(w)`;
}
