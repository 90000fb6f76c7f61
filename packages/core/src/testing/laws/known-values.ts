import { isRecord } from '../../json/json.js';

/** The same events come again and again, and large states seldom do. */
const MOST = { values: 2000, characters: 200 };

const [ARRAY, OBJECT, END] = [Symbol(), Symbol(), Symbol()];

type Node = Map<unknown, Node>;
type Follow = (node: Node | undefined, token: unknown) => Node | undefined;

const find: Follow = (node, token) => node?.get(token);
const make: Follow = (node, token) => node!.get(token) ?? node!.set(token, new Map()).get(token);

/** A set of short JSON values, as a trie of their tokens. Looking one up is far quicker than writing it as text. */
export class KnownValues {
  private readonly root: Node = new Map();
  private size = 0;

  /** It takes any value, and what is not JSON is never found. */
  has(value: unknown): boolean {
    return walk(this.root, value, find) !== undefined;
  }

  /** Adds a JSON value, unless it is long or the set is full. */
  add(value: unknown): void {
    if (this.size === MOST.values || JSON.stringify(value).length > MOST.characters) return;
    this.size++;
    walk(this.root, value, make);
  }
}

function walk(from: Node, value: unknown, follow: Follow): Node | undefined {
  if (Array.isArray(value)) {
    let node = follow(from, ARRAY);
    for (let index = 0; node && index < value.length; index++) node = walk(node, value[index], follow);
    return follow(node, END);
  }
  if (!isRecord(value)) return follow(from, value);
  let node = follow(from, OBJECT);
  for (const key of Object.keys(value)) {
    node = follow(node, key);
    node &&= walk(node, value[key], follow);
  }
  return follow(node, END);
}
