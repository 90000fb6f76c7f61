/** The most that a header may hold outside its nested values. */
const MAX_OUTLINE = 100_000;

/**
 * A log's header, if the text opens with one, with `null` for each nested value. It is only a glance: `replay` does the
 * checking. What is nested is never parsed, since a long line of it could fill the heap.
 */
export function glanceAtHeader(text: string): Record<string, unknown> | undefined {
  try {
    const header = JSON.parse(outlineOf(text)) as Record<string, unknown>;
    return header.log === 'rollstep' ? header : undefined;
  } catch {
    return undefined;
  }
}

/** Whether a text was meant as a log, even if it has since been pretty-printed or gathered into an array. */
export function looksLikeLog(text: string): boolean {
  return /"log"\s*:\s*"rollstep"/.test(text);
}

function outlineOf(text: string): string {
  let [outline, depth, quoted, escaped] = ['', 0, false, false];
  for (let index = text.search(/\S|$/); index < text.length && outline.length < MAX_OUTLINE; index++) {
    const character = text[index]!;
    if (character === '\n' || character === '\r') break;
    if (!quoted && (character === '{' || character === '[') && ++depth === 2) outline += 'null';
    if (depth < 2) outline += character;
    if (!quoted && (character === '}' || character === ']')) depth--;
    if (character === '"' && !escaped) quoted = !quoted;
    escaped = quoted && !escaped && character === '\\';
  }
  return outline;
}
