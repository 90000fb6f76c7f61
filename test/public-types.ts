// What the built packages declare, as the compiler reads it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { API, isUnionType, SignatureKind, SymbolFlags } from 'typescript/sync';
import { root } from './run.js';

const { exports } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

/** Each public path's exports, by name: `{ isValue, isInterface, doc, examples, members, parameters }`. */
export function readPublicTypes() {
  const paths = Object.keys(exports).filter((path) => !['./package.json', './internal'].includes(path));
  const files = paths.map((path) => join(root, exports[path].types));
  const api = new API({ cwd: root });
  const program = api.createProgram(files, { strict: true, skipLibCheck: true, types: [] });
  const { checker } = program.getProject();

  /** A union has the members of all its variants, and a string literal is its own. `_zod` and `valueOf` are not for users. */
  function membersOf(type) {
    if (isUnionType(type)) return [...new Set(type.getTypes().flatMap(membersOf))];
    if (typeof type.value === 'string') return [type.value];
    return checker
      .getPropertiesOfType(type)
      .map(({ name }) => name)
      .filter((name) => name !== '_zod' && name !== 'valueOf');
  }

  function parametersOf(type) {
    const [signature] = checker.getSignaturesOfType(type, SignatureKind.Call);
    return signature?.getParameters().map((parameter) => ({
      name: parameter.name,
      members: membersOf(checker.getTypeOfSymbol(parameter)),
    }));
  }

  function describe(exported) {
    const symbol = exported.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
    const isValue = Boolean(symbol.flags & SymbolFlags.Value);
    const type = isValue ? checker.getTypeOfSymbol(symbol) : checker.getDeclaredTypeOfSymbol(symbol);
    return {
      isValue,
      isInterface: Boolean(symbol.flags & SymbolFlags.Interface),
      doc: checker.getDocumentationCommentOfSymbol(symbol),
      examples: checker.getJsDocTagsOfSymbol(symbol).flatMap(({ name, text }) => (name === 'example' ? [text] : [])),
      members: membersOf(type),
      parameters: parametersOf(type),
    };
  }

  const exportsOf = (file) => checker.getExportsOfModule(checker.getSymbolOfSourceFile(file));
  try {
    return Object.fromEntries(
      paths.map((path, at) => [
        join('rollstep', path),
        Object.fromEntries(exportsOf(files[at]).map((symbol) => [symbol.name, describe(symbol)])),
      ]),
    );
  } finally {
    api.close();
  }
}
